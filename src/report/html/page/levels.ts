import type { Picture } from '../../svg/board.ts';
import type { BoardData, LevelData } from '../report-data.ts';
import { byId } from './dom.ts';

/** A level with its place in the report, from 0. */
export interface ReportLevel extends LevelData {
  readonly index: number;
}

export function readLevels(): ReportLevel[] {
  const lines = byId('levels').textContent.split('\n').filter(Boolean);
  return lines.map((line: string, index: number): ReportLevel => ({ ...JSON.parse(line), index }));
}

export function pictureOf(board: BoardData): Picture {
  return { ...board, squares: Uint8Array.from(board.squares, Number) };
}

/** The address of a level within the page. */
export function linkTo({ index }: ReportLevel): string {
  return `#${index + 1}`;
}
