import type { Course } from '../analysis/puzzle.ts';
import { symmetriesOf } from '../analysis/symmetries.ts';
import type { Workspace } from './context.ts';
import { Deadlocks } from './deadlock/deadlocks.ts';
import { Folding } from './exact/folding.ts';

/** What the searches of one thread learn together. Deadlock tables are made when they are first wanted. */
export class Knowledge {
  /** Undefined where the level has no symmetry. */
  readonly folding: Folding | undefined;
  private pushDeadlocks: Deadlocks | undefined = undefined;
  private pullDeadlocks: Deadlocks | undefined = undefined;

  /** Its account lasts as long as the level's search. */
  constructor(readonly workspace: Workspace) {
    const symmetries = symmetriesOf(workspace.puzzle.board);
    this.folding = symmetries.length > 0 ? new Folding(workspace, symmetries) : undefined;
  }

  deadlocksOf(course: Course): Deadlocks {
    if (course.pulls) {
      this.pullDeadlocks ??= new Deadlocks(this.workspace, course);
      return this.pullDeadlocks;
    }
    this.pushDeadlocks ??= new Deadlocks(this.workspace, course);
    return this.pushDeadlocks;
  }
}
