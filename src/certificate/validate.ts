// Sees that a certificate has the right form, and keeps to the limits that bound a check's time and memory.

import type { Amount, Certificate, Relaxation, StepLetter } from './format.ts';

export const LETTERS: readonly StepLetter[] = ['l', 'u', 'r', 'd'];

/** Of a certificate's text. */
export const MOST_CERTIFICATE_BYTES = 32 * 2 ** 20;
/** Parsed, each list or object takes up to a hundred bytes, however short its text. */
const MOST_LISTS = 2 ** 22;
/** Sums of such numbers stay far below 2^53, so JavaScript adds them exactly. */
export const LARGEST_NUMBER = 2 ** 30;
/** Each floor square and each lemma takes a flood fill, and keeps a byte for every floor square. */
const MOST_SQUARES = 8192;
const MOST_FLOODED_SQUARES = 2 ** 28;
const MOST_RELAXATIONS = 8;
const MOST_LEMMA_BOXES = 64;

/** Why a certificate proves nothing. */
export class CertificateFault extends Error {}

export function demand(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new CertificateFault(fault);
}

export function numberOf(amount: Amount): number {
  return amount === 'infinite' ? Infinity : amount;
}

/** A certificate of the right form, whatever the level. It is a copy, so that it cannot change during the check. */
export function readCertificate(given: unknown): Certificate {
  const value = parseJson(typeof given === 'string' ? given : jsonOf(given));
  const { format, version, lowerBound } = fieldsOf(value);
  demand(format === 'sokoban-solve certificate', 'its "format" is not "sokoban-solve certificate"');
  demand(version === 1, 'its "version" is not 1, the only one that this release reads');
  demand(isAmount(lowerBound), 'its "lowerBound" is neither a count nor "infinite"');
  validateProof(value, LARGEST_NUMBER);
  return value as Certificate;
}

/** `squares` is the size of the floor. */
export function validateForFloor(certificate: Certificate, squares: number): void {
  demand(squares <= MOST_SQUARES, `the level has more than ${MOST_SQUARES} floor squares`);
  const lemmas = certificate.relaxations.reduce((sum: number, each: Relaxation): number => sum + each.lemmas.length, 0);
  demand(lemmas * squares <= MOST_FLOODED_SQUARES, 'it has too many lemmas for a level of this size');
  validateProof(certificate, squares);
}

function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch {
    throw new CertificateFault('it cannot be written as JSON');
  }
}

function parseJson(text: string): unknown {
  demand(text.length <= MOST_CERTIFICATE_BYTES, `it is larger than ${MOST_CERTIFICATE_BYTES / 2 ** 20} MiB`);
  let lists = 0;
  for (const opening = /[[{]/g; lists <= MOST_LISTS && opening.test(text); ) lists++;
  demand(lists <= MOST_LISTS, `it has more than ${MOST_LISTS} lists and objects`);
  try {
    return JSON.parse(text);
  } catch {
    throw new CertificateFault('it is not JSON, or is cut short');
  }
}

/** Every square must be below `squares`. Fields that it does not know are ignored: they can prove nothing. */
function validateProof(value: unknown, squares: number): void {
  const { shortOfGoals = [], relaxations } = fieldsOf(value);
  const isSquare = (each: unknown): boolean => isInteger(each, 0, squares - 1);
  const isLetter = (each: unknown): boolean => LETTERS.includes(each as StepLetter);
  const isAction = (each: unknown): boolean => each === 'exit' || isLetter(each);
  const isSquareSet = (each: unknown): each is number[] => isList(each, isSquare) && new Set(each).size === each.length;
  demand(isSquareSet(shortOfGoals), '"shortOfGoals" is not a set of squares of this level');
  demand(Array.isArray(relaxations), '"relaxations" is not a list');
  demand(relaxations.length <= MOST_RELAXATIONS, `it has more than ${MOST_RELAXATIONS} relaxations`);
  for (const [index, relaxation] of relaxations.entries()) {
    const { direction, prices, charges = [], lemmas, starts } = fieldsOf(relaxation);
    const bad = (field: string): string => `relaxation ${index} has damaged "${field}", or those of another level`;
    demand(direction === 'push' || direction === 'pull', `relaxation ${index} has no "direction"`);
    demand(isList(prices, isPrice), bad('prices'));
    demand(isTable(charges, isSquare, isLetter), bad('charges'));
    demand(isTable(starts, isSquare, isSum), bad('starts'));
    demand(Array.isArray(lemmas), bad('lemmas'));
    for (const [place, lemma] of lemmas.entries()) {
      const { boxes, player, waste, cases } = fieldsOf(lemma);
      const hasBoxes = isSquareSet(boxes) && boxes.length > 0 && boxes.length <= MOST_LEMMA_BOXES;
      const hasPosition = hasBoxes && isSquare(player) && !boxes.includes(player as number);
      const isWhole = hasPosition && isAmount(waste) && isTable(cases, isSquare, isAction, isSum);
      demand(isWhole, `lemma ${place} of relaxation ${index} is damaged, or belongs to another level`);
    }
  }
}

type ValueTest = (value: unknown) => boolean;

function fieldsOf(value: unknown): Record<string, unknown> {
  return (value ?? {}) as Record<string, unknown>;
}

function isInteger(value: unknown, least: number, most: number): boolean {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

function isPrice(value: unknown): boolean {
  return isInteger(value, -LARGEST_NUMBER, LARGEST_NUMBER);
}

function isAmount(value: unknown): boolean {
  return value === 'infinite' || isInteger(value, 0, LARGEST_NUMBER);
}

function isSum(value: unknown): boolean {
  return isList(value, (place: unknown): boolean => isInteger(place, 0, LARGEST_NUMBER));
}

function isList(value: unknown, isItem: ValueTest): value is unknown[] {
  return Array.isArray(value) && value.every(isItem);
}

/** A list of rows, each a list with one value for each column. */
function isTable(value: unknown, ...columns: ValueTest[]): boolean {
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) &&
    row.length === columns.length &&
    columns.every((isValue: ValueTest, column: number): boolean => isValue(row[column]));
  return isList(value, isRow);
}
