import type { Problem } from '../../lint/record.ts';
import { levelName } from '../level-name.ts';
import { safeText } from '../safe-text.ts';
import { type AnalysedLevel, type BoardFacts, describe } from './facts.ts';

/** None of them is a symbol in any dialect. */
const MARKS = { dead: '/', unusedFloor: '~', unusedBox: '=' };
/** Two boards stand side by side while they fit in this many columns. */
const COLUMNS = 80;
const GAP = 4;

function marked({ rows, width }: BoardFacts, marks: [squares: readonly number[], mark: string][]): string[] {
  const symbols = rows.map((row: string): string[] => [...row]);
  for (const [squares, mark] of marks) {
    for (const square of squares) symbols[Math.floor(square / width)][square % width] = mark;
  }
  return symbols.map((row: string[]): string => row.join(''));
}

function boards(facts: BoardFacts, isBare: (square: number) => boolean): string[] {
  const { deadSquares, unusedFloor, unusedBoxes = [] } = facts;
  const dead = [`Dead squares: ${MARKS.dead}`, ...marked(facts, [[deadSquares.filter(isBare), MARKS.dead]])];
  if (!unusedFloor) return dead;
  const unused = [
    `Never used: ${MARKS.unusedFloor} floor, ${MARKS.unusedBox} box`,
    ...marked(facts, [
      [unusedFloor, MARKS.unusedFloor],
      [unusedBoxes, MARKS.unusedBox],
    ]),
  ];
  const left = Math.max(facts.width, dead[0].length) + GAP;
  if (left + facts.width > COLUMNS) return [...dead, '', ...unused];
  return dead.map((line: string, index: number): string => line.padEnd(left) + unused[index]);
}

export function problemLine(file: string, { line, column, severity, message, rule }: Problem): string {
  return safeText(`${file}:${line}:${column}: ${severity}: ${message} [${rule}]`);
}

export function analysisText(level: AnalysedLevel): string {
  const { record, parsed, facts } = level;
  const board = parsed?.board;
  // A piece says more than the mark that would hide it.
  const isBare = (square: number): boolean => board?.squares[square] === 0 && square !== board.players[0];
  const lines = [
    ...(facts ? [...boards(facts, isBare), ''] : []),
    ...describe(level).map(([label, text]: [string, string]): string => label.padEnd(16) + text),
    ...record.problems.map((problem: Problem): string => problemLine(record.file, problem)),
  ];
  const heading = safeText(
    record.level === null ? record.file : `${record.file}: ${levelName(record.level, record.title)}`,
  );
  return `${heading}\n\n${lines.map((line: string): string => `  ${line}`.trimEnd()).join('\n')}\n`;
}
