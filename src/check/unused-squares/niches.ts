import { bytes, int32s } from '../../board/arrays.ts';
import { BOX, GOAL } from '../../game/level.ts';
import { liveCells, type PlayingArea } from './playing-area.ts';

/** The most cells of one niche. The limit keeps the time linear, and can only hide a copy. */
const MAX_NICHE = 64;

/**
 * Walls off the useless niches. A niche is floor that two neighbouring cells, its mouth, cut off from the rest. It is
 * useless if no solution has a box in it, or pushes one from it.
 *
 * A walk that enters a niche leaves by the same cell of the mouth or by the next, so no shortest walk does. That holds
 * for each niche by itself, so all go at once, even where they overlap.
 */
export function wallOffNiches(area: PlayingArea, steps: readonly number[]): boolean {
  const { cells } = area;
  const needed = neededCells(cells, steps);
  // With no piece left, both sides of a mouth would count as niches, and no floor would remain.
  if (!needed.includes(1)) return false;
  const useless = uselessCells(cells, steps, needed);
  if (!useless.includes(1)) return false;
  const player = wayOut(area, steps, useless);
  if (player === undefined) return false;
  area.player = player;
  for (let cell = 0; cell < cells.length; cell++) if (useless[cell]) cells[cell] = 0;
  return true;
}

/** 1 on the pieces, and on the three cells of each push that a box could make alone on its way to a goal. */
function neededCells(cells: Uint8Array, steps: readonly number[]): Uint8Array {
  const live = liveCells(cells, steps);
  const needed = bytes(cells.length);
  const hasHadBox = bytes(cells.length);
  const pending: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] & (BOX | GOAL)) needed[cell] = 1;
    if (cells[cell] & BOX) pending.push(cell);
  }
  for (let box = pending.pop(); box !== undefined; box = pending.pop()) {
    if (hasHadBox[box]) continue;
    hasHadBox[box] = 1;
    for (const step of steps) {
      if (!cells[box - step] || !live[box + step]) continue;
      needed[box - step] = needed[box + step] = 1;
      pending.push(box + step);
    }
  }
  return needed;
}

/** 1 in every niche that has no needed cell. */
function uselessCells(cells: Uint8Array, steps: readonly number[], needed: Uint8Array): Uint8Array {
  const useless = bytes(cells.length);
  const lastFlood = int32s(cells.length);
  const niche = int32s(MAX_NICHE);
  let floods = 0;
  const markIfNiche = (entry: number, mouth: number, otherMouth: number): void => {
    lastFlood[entry] = lastFlood[mouth] = lastFlood[otherMouth] = ++floods;
    niche[0] = entry;
    let size = 1;
    for (let index = 0; index < size; index++) {
      for (const step of steps) {
        const next = niche[index] + step;
        if (!cells[next] || lastFlood[next] === floods) continue;
        if (needed[next] || size === MAX_NICHE) return;
        lastFlood[next] = floods;
        niche[size++] = next;
      }
    }
    for (let index = 0; index < size; index++) useless[niche[index]] = 1;
  };
  const touchesWall = (cell: number): boolean => steps.some((step: number): boolean => !cells[cell + step]);

  for (let entry = 0; entry < cells.length; entry++) {
    if (!cells[entry] || needed[entry]) continue;
    for (const step of steps) {
      const mouth = entry + step;
      // Some step into each niche is beside a wall, so open floor need not be tried.
      if (!cells[mouth] || !(touchesWall(entry) || touchesWall(mouth))) continue;
      for (const side of steps) if (side !== -step && cells[mouth + side]) markIfNiche(entry, mouth, mouth + side);
    }
  }
  return useless;
}

/** A cell that stays and that the player can walk to, if there is one. */
function wayOut({ cells, player }: PlayingArea, steps: readonly number[], useless: Uint8Array): number | undefined {
  const reached = new Set([player]);
  for (const cell of reached) {
    if (!useless[cell]) return cell;
    for (const step of steps) if (cells[cell + step] && !(cells[cell + step] & BOX)) reached.add(cell + step);
  }
  return undefined;
}
