import { LintError } from '../errors.ts';
import { listOf, quote } from '../wording.ts';
import type { Rule, RuleSetting, RuleStage } from './rule.ts';
import { badSolution } from './rules/bad-solution.ts';
import { boxGoalCount } from './rules/box-goal-count.ts';
import { deadBox } from './rules/dead-box.ts';
import { deadGoal } from './rules/dead-goal.ts';
import { decoration } from './rules/decoration.ts';
import { duplicateLevel } from './rules/duplicate-level.ts';
import { duplicateTitle } from './rules/duplicate-title.ts';
import { frozenBox } from './rules/frozen-box.ts';
import { multiplePlayers } from './rules/multiple-players.ts';
import { noBoxes } from './rules/no-boxes.ts';
import { noFirstPush } from './rules/no-first-push.ts';
import { noPlayer } from './rules/no-player.ts';
import { notEnclosed } from './rules/not-enclosed.ts';
import {
  ambiguousDialect,
  badLintNote,
  encoding,
  missingLevels,
  otherRules,
  sizeAttribute,
  syntax,
  tooLarge,
  unknownSymbol,
  unreadFile,
} from './rules/read-faults.ts';
import { sealedFloor } from './rules/sealed-floor.ts';
import { shortcut } from './rules/shortcut.ts';
import { solutionCase } from './rules/solution-case.ts';
import { solvedAtStart } from './rules/solved-at-start.ts';
import { undecided } from './rules/undecided.ts';
import { unreachablePiece } from './rules/unreachable-piece.ts';
import { unsolvable } from './rules/unsolvable.ts';
import { wrongPar } from './rules/wrong-par.ts';

const TABLE = [
  syntax,
  unreadFile,
  missingLevels,
  otherRules,
  tooLarge,
  unknownSymbol,
  ambiguousDialect,
  noPlayer,
  multiplePlayers,
  noBoxes,
  boxGoalCount,
  notEnclosed,
  unreachablePiece,
  unsolvable,
  deadBox,
  frozenBox,
  deadGoal,
  noFirstPush,
  undecided,
  badSolution,
  wrongPar,
  badLintNote,
  duplicateLevel,
  duplicateTitle,
  sizeAttribute,
  encoding,
  solvedAtStart,
  decoration,
  sealedFloor,
  solutionCase,
  shortcut,
] as const;

export type RuleName = (typeof TABLE)[number]['name'];
export type RuleSettings = { readonly [Name in RuleName]?: RuleSetting };

/** Every rule, in the order of the manual. */
export const RULES: readonly Rule[] = TABLE;

const BY_STAGE: Partial<Record<RuleStage, Rule[]>> = {};
for (const rule of RULES) BY_STAGE[rule.stage] = [...(BY_STAGE[rule.stage] ?? []), rule];

export function rulesAt<Stage extends RuleStage>(stage: Stage): readonly Rule<Stage>[] {
  return BY_STAGE[stage] as Rule<Stage>[];
}

export function ruleNamed(name: string): Rule {
  const rule = RULES.find((candidate: Rule): boolean => candidate.name === name);
  if (rule) return rule;
  throw new LintError(`There is no rule ${quote(name)}. The rules are ${listOf(namesOf(RULES).sort())}.`);
}

export function namesOf(rules: readonly Rule[]): string[] {
  return rules.map((rule: Rule): string => rule.name);
}
