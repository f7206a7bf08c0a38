import { type Grade, gradeMoves } from '../adviser/grade.ts';
import { IncrementalSolver } from '../adviser/incremental-solver.ts';
import type { Verification } from '../formats/verify.ts';
import type { Level } from '../game/level.ts';
import type { CountUnit } from '../game/replay.ts';
import { LevelBudget, withSearches } from '../solver/level-budget.ts';
import { runToEnd } from '../solver/solve.ts';
import { count } from '../wording.ts';

/** The limits are for each answer; the MiB are for all. */
interface GraderSettings {
  readonly minimize: CountUnit;
  readonly timeLimit: number;
  readonly workLimit: number;
  readonly memory: number;
}

/** The part of the memory for what is kept from one answer to the next. */
const KEPT_PART = 0.25;

/** Grades answers in turn. Several to one level share their searches. */
export class Grader {
  private solver?: IncrementalSolver;

  constructor(private readonly settings: GraderSettings) {}

  grade(level: Level, verification: Verification): Grade {
    const { minimize, timeLimit, workLimit, memory } = this.settings;
    // Where work is the only limit, a grade must not depend on the answers before it.
    if (!this.solver || (workLimit > 0 && timeLimit === 0)) this.solver = new IncrementalSolver(memory * KEPT_PART);
    const budget = new LevelBudget({ ...this.settings, memory: memory * (1 - KEPT_PART) }, {});
    const play = { ...verification, won: verification.status === 'won' };
    const grade = runToEnd(withSearches(gradeMoves(level, play, minimize, this.solver, budget)));
    let { lostAt } = grade;
    if (!lostAt) return grade;
    // Its number counts the moves that did nothing too.
    for (const skipped of verification.skippedMoves) if (skipped <= lostAt) lostAt++;
    return { ...grade, lostAt };
  }

  describe({ minimum, excess, remaining, lostAt }: Grade): string {
    if (lostAt === 0) return 'The level has no solution.';
    const length = (amount: number): string => count(amount, this.settings.minimize === 'moves' ? 'move' : 'push');
    const sentences: string[] = [];
    if (lostAt) sentences.push(`It was lost at move ${lostAt}.`);
    else if (lostAt === undefined) sentences.push('The limits left open at which move, if any, it was lost.');
    else if (remaining === 0) sentences.push('The moves before it win.');
    else if (remaining !== undefined) sentences.push(`A win is ${length(remaining)} away.`);
    if (typeof minimum !== 'number') sentences.push('The limits left the minimum open.');
    else if (excess === undefined) sentences.push(`The minimum is ${length(minimum)}.`);
    else
      sentences.push(
        excess === 0
          ? `No solution has fewer ${this.settings.minimize}.`
          : `That is ${excess} over the minimum of ${length(minimum)}.`,
      );
    return sentences.join(' ');
  }
}
