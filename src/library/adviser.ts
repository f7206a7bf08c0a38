// The adviser as the library exports it. It checks its arguments, so that `adviser/` need not.

import { Adviser, type AdviserOptions, type Blame, type Hint, type QuestionHooks } from '../adviser/adviser.ts';
import type { NextMoves } from '../adviser/next-moves.ts';
import { checkKeys, type KeyChecks, oneOf } from '../config/value-checks.ts';
import type { Level } from '../game/level.ts';
import { withSafeExitAsync } from '../safe-exit.ts';
import type { SolveResult } from '../solver/types.ts';
import { checkedLevel, someMoves } from './game.ts';
import { LIMIT_CHECKS } from './solver.ts';

function checkOptions(options: AdviserOptions): void {
  const { timeLimit, workLimit, memory } = LIMIT_CHECKS;
  checkKeys(options, { minimize: oneOf('pushes', 'moves', 'none'), timeLimit, workLimit, memory });
}

function asking<Answer>(
  position: Level,
  hooks: QuestionHooks,
  ask: (position: Level, hooks: QuestionHooks) => Promise<Answer>,
): Promise<Answer> {
  return withSafeExitAsync((): Promise<Answer> => {
    const checks: KeyChecks = { signal: LIMIT_CHECKS.signal, onProgress: LIMIT_CHECKS.onProgress };
    checkKeys(hooks, checks);
    return ask(checkedLevel(position), hooks);
  });
}

/** Answers questions about positions, and keeps what it learns about their levels. */
export class CheckedAdviser extends Adviser {
  constructor(options: AdviserOptions = {}) {
    checkOptions(options);
    super(options);
  }

  override solve(position: Level, hooks: QuestionHooks = {}): Promise<SolveResult> {
    return asking(position, hooks, super.solve.bind(this));
  }

  override hint(position: Level, hooks: QuestionHooks = {}): Promise<Hint> {
    return asking(position, hooks, super.hint.bind(this));
  }

  override next(position: Level, hooks: QuestionHooks = {}): Promise<NextMoves> {
    return asking(position, hooks, super.next.bind(this));
  }

  override blame(position: Level, hooks: QuestionHooks = {}): Promise<Blame> {
    return asking(position, hooks, super.blame.bind(this));
  }

  override async learn(position: Level, solution: string): Promise<void> {
    someMoves(solution, 'solution');
    await asking(position, {}, (checked: Level): Promise<void> => super.learn(checked, solution));
  }
}
