// A terrain whose pieces stand beside it in a form that does not say which point is which piece of which level.
import { BOX } from '../../game/level.ts';
import { flagsOfName } from '../piece-names.ts';
import type { Literal } from './literal.ts';
import { coordinatesOf, listsPoints, numberOf } from './points.ts';

/** Boxes that statements add or that are in a list for each level, or unnamed points that are more than a maze's start and end. */
export function holdsLoosePieces(values: readonly Literal[]): boolean {
  const isPoint = (value: Literal): boolean => coordinatesOf(value) !== undefined;
  const listsBoxes = (value: Literal): boolean =>
    value.kind === 'array' &&
    flagsOfName(value.key ?? '') === BOX &&
    (value.unknownCode() !== undefined || listsPoints(value) || value.firstChildren(1).some(listsPoints));
  if (values.some(listsBoxes)) return true;
  const unnamed = values.filter(({ key }: Literal): boolean => key === undefined);
  const count = (test: (value: Literal) => boolean): number => unnamed.filter(test).length;
  const [lists, points] = [count(listsPoints), count(isPoint)];
  const numbers = count((value: Literal): boolean => numberOf(value) !== undefined);
  return lists + points + Math.floor(numbers / 2) >= (lists > 0 ? 2 : 3) && lists + points > 0;
}
