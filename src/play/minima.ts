import type { Level } from '../game/level.ts';
import type { CountUnit } from '../game/replay.ts';
import type { SolveResult } from '../solver/types.ts';
import type { BackgroundSearch } from './background-solver.ts';

interface MinimaSettings {
  readonly search: BackgroundSearch;
  /** Seconds for each search; 0 is no limit. */
  readonly timeLimit: number;
  /** Called when more is known. */
  readonly onChange: () => void;
  /** Gets the result for pushes when its search has ended. */
  readonly onPushes: (result: SolveResult) => Promise<void>;
}

/** Looks for a level's minimum pushes and, once that is proved, its minimum moves. */
export class Minima {
  /** What is known so far. */
  readonly fewest: Partial<Record<CountUnit, SolveResult>> = {};
  /** The units whose search has run to its end. */
  private readonly finishedUnits = new Set<CountUnit>();
  private running?: AbortController;

  constructor(
    private readonly level: Level,
    private readonly settings: MinimaSettings,
  ) {}

  async search(): Promise<void> {
    if (this.running) return;
    this.running = new AbortController();
    const { signal } = this.running;
    const pushes = await this.minimum('pushes', signal);
    if (!pushes) return;
    await Promise.all([this.settings.onPushes(pushes), pushes.optimal && this.minimum('moves', signal)]);
  }

  stop(): void {
    this.running?.abort();
    this.running = undefined;
  }

  private async minimum(unit: CountUnit, signal: AbortSignal): Promise<SolveResult | undefined> {
    if (this.finishedUnits.has(unit)) return this.fewest[unit];
    const { search, timeLimit, onChange } = this.settings;
    const onProgress = (known: SolveResult): void => {
      this.fewest[unit] = known;
      onChange();
    };
    const result = await search(this.level, { minimize: unit, timeLimit, onProgress }, signal);
    if (!result) return undefined;
    this.finishedUnits.add(unit);
    onProgress(result);
    return result;
  }
}
