import { XSB } from '../../src/formats/dialects.ts';
import { drawSquares } from '../../src/formats/draw.ts';
import { readPack } from '../../src/formats/read.ts';

export const lines = (...rows) => `${rows.join('\n')}\n`;

export const SIMPLE = ['######', '#@$ .#', '######'];
export const ROOM = ['  #####', '###   #', '#+$ * #', '#   ###', '#####'];

export const levelsOf = (text, options = {}) => [...readPack(text, options).levels];

/** A parsed level's board as XSB rows without trailing floor; undefined if it has none. */
export const pictureOf = ({ board }) =>
  board && drawSquares(board, board.players, XSB).map((row) => row.join('').trimEnd());

export const picturesOf = (text, options = {}) => levelsOf(text, options).map(pictureOf);

export const placesOf = (faults) => faults.map(({ rule, line, column }) => `${rule} ${line}:${column}`);

/** The character of `text` at a position. */
export const characterAt = (text, { line, column }) => text.split('\n')[line - 1][column - 1];
