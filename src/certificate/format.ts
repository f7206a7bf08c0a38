// The form of a certificate, which docs/internals/certificates.md defines. Users store these: a later version may add
// to the form, but every release must read every earlier version. A square is a number: its place, from 0 and in
// reading order, among the floor squares that are in play.

/** Proves that no solution of a level has fewer than `lowerBound` pushes. */
export interface Certificate {
  readonly format: 'sokoban-solve certificate';
  readonly version: 1;
  /** `infinite` claims that there is no solution. */
  readonly lowerBound: Amount;
  /** Boxes that between them can reach fewer goals than they number. */
  readonly shortOfGoals?: readonly number[];
  /** Their bounds add up. */
  readonly relaxations: readonly Relaxation[];
}

export type Amount = number | 'infinite';

/** The direction in which a box steps. */
export type StepLetter = 'l' | 'u' | 'r' | 'd';

/** Earlier lemmas of the same relaxation, by their places from 0, which all apply and share no box. */
export type LemmaSum = readonly number[];

export interface Relaxation {
  readonly direction: 'push' | 'pull';
  /** One for each target, in reading order: the goals when pushing, the start squares when pulling. */
  readonly prices: readonly number[];
  /** The steps whose waste the lemmas may count. The waste of the others is left to the next relaxation. Default: all. */
  readonly charges?: readonly (readonly [box: number, letter: StepLetter])[];
  readonly lemmas: readonly Lemma[];
  /** What must be wasted from the beginning, for each region in which the player may be. */
  readonly starts: readonly (readonly [player: number, sum: LemmaSum])[];
}

/** Boxes on these squares, with the player in the region of this square, will waste at least so much. */
export interface Lemma {
  readonly boxes: readonly number[];
  readonly player: number;
  readonly waste: Amount;
  /** What they will still waste after each action that does not waste enough by itself. */
  readonly cases: readonly (readonly [box: number, action: StepLetter | 'exit', sum: LemmaSum])[];
}
