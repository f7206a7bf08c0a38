// Tells a game's levels from its other grids by what they hold.
import { XSB } from '../formats/dialects.ts';
import { dialectChoice } from '../formats/read.ts';
import type { ReadOptions } from '../formats/types.ts';
import { BOX, squaresWith } from '../game/level.ts';
import { groupBy } from '../group-by.ts';
import type { LeftOut } from './left-out.ts';
import { symbolsOf } from './legend/symbol-board.ts';
import { isNamedForLevels, seriesOf } from './names.ts';
import type { Reading } from './reading.ts';
import { type SurveyedFile, type SurveyedLevel, totalOf } from './survey.ts';

/** Grids that are no levels, in a project that has levels which are understood. */
export function withoutScenery(
  readings: readonly Reading[],
  given: readonly string[],
): { kept: Reading[]; leftOut: LeftOut[] } {
  const understood = readings.flatMap(({ files, doubt }: Reading): readonly SurveyedFile[] => (doubt ? [] : files));
  const valid = totalOf(understood, 'valid');
  const series = groupBy(understood, ({ file }: SurveyedFile): string => seriesOf(file));
  const leftOut: LeftOut[] = [];
  const kept = readings.flatMap((reading: Reading): Reading[] => {
    const { files, doubt } = reading;
    const outnumbers = totalOf(files, 'levels') > valid;
    // Boards that lack only their player, or only a legend, may be the game's own.
    const fitsNoLegend = doubt !== 'ambiguous' && !(outnumbers && doubt === 'no-player');
    const isKept = ({ file, format, sample, levels, read }: SurveyedFile): boolean => {
      if (valid === 0 || levels === 0 || given.includes(file)) return true;
      // Tiled keeps every kind of map in `maps`.
      if (isNamedForLevels(file) && (format !== 'tiled' || outnumbers)) return true;
      const isInSeries = series.get(seriesOf(file))?.some((other: SurveyedFile): boolean => other.valid > 0);
      const isLeftOut =
        !isInSeries && (doubt ? fitsNoLegend : sample.every((each: SurveyedLevel): boolean => isScenery(each, read)));
      if (isLeftOut)
        leftOut.push({
          path: file,
          reason: 'taken for scenery: no reading of its grids has a player, boxes and goals',
        });
      return !isLeftOut;
    };
    const rest = files.filter(isKept);
    return rest.length > 0 ? [{ ...reading, files: rest }] : [];
  });
  return { kept, leftOut };
}

/** As it was read, it has no player and no box, or most of its symbols are none of the levels'. */
export function isScenery({ parsed: { board, written } }: SurveyedLevel, read: ReadOptions): boolean {
  if (board) return board.players.length === 0 && squaresWith(board, BOX).length === 0;
  const { meanings } = dialectChoice(read).dialect ?? XSB;
  const symbols = written ? [...symbolsOf(written)] : [];
  return 2 * symbols.filter(meanings.has, meanings).length < symbols.length;
}
