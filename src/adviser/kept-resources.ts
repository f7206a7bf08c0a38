import type { MoveCosts } from '../solver/bounds.ts';
import type { SearchResources } from '../solver/resources.ts';

/** What the searches that are kept for a level have in common. None of it depends on a position. */
export interface KeptResources extends SearchResources {
  readonly bounds: { readonly costs: MoveCosts };
}
