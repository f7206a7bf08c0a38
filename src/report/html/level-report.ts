import { analyse } from '../../analysis/analyse.ts';
import type { ParsedBoard, ParsedLevel } from '../../formats/types.ts';
import type { LevelRecord } from '../../lint/record.ts';
import type { Minimize } from '../../search/types.ts';
import { script } from './assets.ts';
import { DOCUMENT_END, documentStart } from './document.ts';
import { layout } from './layout.ts';
import type { BoardData, LevelData } from './report-data.ts';

/** A page in parts, so that a pack of any size can be written as its records come: `head`, each entry, `foot`. */
export interface LevelReport {
  readonly head: string;
  /** A level without `parsed` is listed with no picture. */
  entry(record: LevelRecord, parsed?: Pick<ParsedLevel, 'board'>): string;
  readonly foot: string;
}

/** The HTML report of `solve` and `lint`: one file that works offline. */
export function levelReport({ command, minimize }: { command: 'solve' | 'lint'; minimize: Minimize }): LevelReport {
  const data = `<script type="application/jsonl" id="levels" data-minimize="${minimize}">\n`;
  return {
    head: documentStart('Sokoban report', script) + layout(command) + data,
    entry(record: LevelRecord, parsed?: Pick<ParsedLevel, 'board'>): string {
      const level: LevelData = {
        ...record,
        identity: undefined,
        board: parsed?.board && boardData(parsed.board, record),
      };
      // Without a `<`, nothing in a user's text can end the element that holds it.
      return `${JSON.stringify(level).replaceAll('<', '\\u003c')}\n`;
    },
    foot: `</script>\n<script>${script}</script>\n${DOCUMENT_END}`,
  };
}

function boardData({ width, height, squares, players }: ParsedBoard, { status }: LevelRecord): BoardData {
  const deadSquares =
    status === 'invalid' ? undefined : analyse({ width, height, squares, player: players[0] }).deadSquares;
  return { width, height, squares: squares.join(''), players, deadSquares };
}
