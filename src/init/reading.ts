import type { LegendDraft } from './legend/family-legend.ts';
import type { Doubt } from './legend/infer.ts';
import type { SurveyedFile } from './survey.ts';

/** Files that are read alike. */
export interface Reading {
  /** As `lint` will read them. */
  readonly files: readonly SurveyedFile[];
  /** Absent where a built-in dialect reads every symbol, and where the symbols are not understood. */
  readonly draft?: LegendDraft;
  /** Why the symbols are not understood, and the legends that they might have. */
  readonly doubt?: Doubt;
  readonly candidates?: readonly LegendDraft[];
  /** The keys of the grids that are taken for no boards. */
  readonly otherKeys?: readonly string[];
}

/** Picking one of its candidates would settle it. */
export function offersChoice({ candidates = [], doubt }: Reading): boolean {
  return candidates.length > 0 && doubt !== 'no-player';
}
