import type { KeyLayout } from '../game/lurd.ts';
import type { ParNames } from '../lint/pars.ts';
import type { Rule, RuleSetting } from '../lint/rule.ts';
import { RULES, type RuleName, type RuleSettings } from '../lint/rule-table.ts';
import type { Algorithm, Minimize } from '../solver/types.ts';
import { DEFAULT_LINT_WORK, DEFAULT_TIME_LIMIT } from '../solver/types.ts';
import { validateRules } from './rule-settings.ts';

/** The settings that users choose. */
interface ChosenSettings {
  /** Severities that differ from the rules' own. */
  readonly rules: RuleSettings;
  /** A game's own names for its pars and limits. */
  readonly pars: ParNames;
  readonly minimize: Minimize;
  readonly algorithm: Algorithm;
  /** Wall seconds for all that is done on one level; 0 is no limit. */
  readonly timeLimit: number;
  /** Units of work for all that is done on one level; 0 is no limit. */
  readonly workLimit: number;
  /** MiB for a search, where the hooks bring no shared budget. */
  readonly memory?: number;
  readonly keys: KeyLayout;
  /** Look for one-square edits that make an unsolvable level solvable. */
  readonly suggest: boolean;
  readonly duplicatesAcrossFiles: boolean;
  /** Names of searches that `auto` leaves out. */
  readonly without?: readonly string[];
}

export type CheckOptions = Partial<ChosenSettings>;

/** How levels are checked. Plain data, so it crosses threads as it is. */
export interface CheckSettings extends ChosenSettings {
  /** A winning solution that is stored with a level spares the search for one. */
  readonly trustsStoredSolutions: boolean;
  /** Limits in a level's `Lint:` note replace those of the run. */
  readonly takesLimitsFromNotes: boolean;
  /** A level with the duplicate rules off gets an `identity` too, since a later one that has them on may repeat it. */
  readonly identifiesEveryLevel: boolean;
  /** The record of each valid level gets `certificate` or `noProof`. */
  readonly certifies?: boolean;
  /** The record of each valid level gets `next`. A thread may keep so many MiB from one such level to another. */
  readonly next?: { readonly keptMemory: number };
}

const COMMON = { pars: {}, algorithm: 'auto', keys: 'lurd', suggest: false, duplicatesAcrossFiles: false } as const;

const DEFAULTS = {
  /** For finding answers: a short search of our own for each level. */
  solve: {
    ...COMMON,
    rules: Object.fromEntries(
      RULES.flatMap(({ name, lintOnly }: Rule): string[][] => (lintOnly ? [[name, 'off']] : [])),
    ),
    minimize: 'pushes',
    timeLimit: DEFAULT_TIME_LIMIT,
    workLimit: 0,
    trustsStoredSolutions: false,
    takesLimitsFromNotes: false,
    identifiesEveryLevel: false,
  },
  /** For checking a pack and all that it claims, with the same result on every machine. */
  lint: {
    ...COMMON,
    rules: {},
    minimize: 'none',
    timeLimit: 0,
    workLimit: DEFAULT_LINT_WORK,
    trustsStoredSolutions: true,
    takesLimitsFromNotes: true,
    identifiesEveryLevel: true,
  },
} satisfies Record<string, CheckSettings>;

/** Lays options over a named set of defaults. Later layers win, rule by rule; what is undefined changes nothing. */
export function makeSettings(name: keyof typeof DEFAULTS, ...layers: readonly CheckOptions[]): CheckSettings {
  const defaults: CheckSettings = DEFAULTS[name];
  const last = <Key extends keyof CheckOptions>(key: Key): CheckOptions[Key] | undefined =>
    layers.findLast((layer: CheckOptions): boolean => layer[key] !== undefined)?.[key];
  const timeLimit = last('timeLimit') ?? defaults.timeLimit;
  return {
    ...defaults,
    rules: validateRules(
      Object.assign({}, defaults.rules, ...layers.map((layer: CheckOptions): unknown => layer.rules)),
    ),
    pars: last('pars') ?? defaults.pars,
    minimize: last('minimize') ?? defaults.minimize,
    algorithm: last('algorithm') ?? defaults.algorithm,
    timeLimit,
    // A time limit replaces the default work limit, which could otherwise end the search long before that time.
    workLimit: last('workLimit') ?? (timeLimit === 0 ? defaults.workLimit : 0),
    memory: last('memory'),
    keys: last('keys') ?? defaults.keys,
    suggest: last('suggest') ?? defaults.suggest,
    duplicatesAcrossFiles: last('duplicatesAcrossFiles') ?? defaults.duplicatesAcrossFiles,
    without: last('without'),
  };
}

export function severityOf(rule: Rule, { rules }: CheckSettings): RuleSetting {
  return rules[rule.name as RuleName] ?? (rule.isReason ? rules.unsolvable : undefined) ?? rule.severity;
}
