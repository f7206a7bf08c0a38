import { int32s } from './arrays.ts';
import { type Bits, bitCount, copy, exclude, has, include, lowestBit } from './bits.ts';
import type { Board } from './board.ts';
import type { Grid } from './grid.ts';

/** Boxes and player on a board, changed in place. Each box keeps its slot as it moves. */
export class Position {
  readonly grid: Grid;
  readonly floor: Bits;
  /** Floor without a box. */
  readonly open: Bits;
  /** Where the player can walk, as of the last `placePlayer`. */
  readonly reach: Bits;
  /** By slot: the box's cell. */
  readonly boxes: Int32Array;
  /** By cell: the slot of the box there, plus one, or 0. */
  private readonly occupants: Int32Array;
  boxCount = 0;
  player = 0;

  constructor({ grid, floor, boxes, goals }: Board) {
    this.grid = grid;
    this.floor = floor;
    this.open = grid.cellSet();
    this.reach = grid.cellSet();
    this.boxes = int32s(Math.max(boxes.length, goals.length));
    this.occupants = int32s(grid.cells);
    copy(this.open, floor);
  }

  hasBox(cell: number): boolean {
    return this.occupants[cell] !== 0;
  }

  slotAt(cell: number): number {
    return this.occupants[cell] - 1;
  }

  isOpen(cell: number): boolean {
    return has(this.open, cell);
  }

  canReach(cell: number): boolean {
    return has(this.reach, cell);
  }

  placePlayer(cell: number): void {
    this.player = cell;
    this.grid.flood(this.reach, this.open, cell);
  }

  moveBox(from: number, to: number): void {
    const occupant = this.occupants[from];
    this.occupants[from] = 0;
    this.occupants[to] = occupant;
    this.boxes[occupant - 1] = to;
    include(this.open, from);
    exclude(this.open, to);
  }

  addBox(cell: number): void {
    this.boxes[this.boxCount] = cell;
    this.occupants[cell] = ++this.boxCount;
    exclude(this.open, cell);
  }

  /** The box in the last slot takes over the removed box's slot. */
  removeBox(cell: number): void {
    const last = this.boxes[--this.boxCount];
    this.boxes[this.slotAt(cell)] = last;
    this.occupants[last] = this.occupants[cell];
    this.occupants[cell] = 0;
    include(this.open, cell);
  }

  setBoxes(cells: Iterable<number>): void {
    while (this.boxCount > 0) this.removeBox(this.boxes[this.boxCount - 1]);
    for (const cell of cells) this.addBox(cell);
  }

  boxCells(): number[] {
    return Array.from(this.boxes.subarray(0, this.boxCount));
  }

  /** The sum of a table by cell over the boxes. */
  sumOverBoxes(byCell: Int32Array): number {
    let sum = 0;
    for (let slot = 0; slot < this.boxCount; slot++) sum += byCell[this.boxes[slot]];
    return sum;
  }

  countBoxesOn(cells: Bits): number {
    let count = 0;
    for (let word = 0; word < cells.length; word++)
      count += bitCount(cells[word] & this.floor[word] & ~this.open[word]);
    return count;
  }

  allBoxesOn(cells: Bits): boolean {
    for (let word = 0; word < cells.length; word++) {
      if ((this.floor[word] & ~this.open[word] & ~cells[word]) !== 0) return false;
    }
    return true;
  }

  /** The regions other than the player's, who must be placed. It overwrites `seen`. */
  countCorrals(seen: Bits): number {
    const { grid, open } = this;
    let count = 0;
    copy(seen, this.reach);
    for (let word = grid.firstWord; word < grid.endWord; word++) {
      for (let rest = open[word] & ~seen[word]; rest !== 0; rest &= ~seen[word], count++) {
        grid.spread(seen, open, (word << 5) + lowestBit(rest));
      }
    }
    return count;
  }

  /** The lowest cell of each region: each connected part into which the boxes cut the floor. */
  regions(): number[] {
    const found: number[] = [];
    const seen = this.grid.cellSet();
    for (let word = 0; word < seen.length; word++) {
      for (let rest = this.open[word] & ~seen[word]; rest !== 0; rest &= ~seen[word]) {
        const cell = (word << 5) + lowestBit(rest);
        found.push(cell);
        this.grid.spread(seen, this.open, cell);
      }
    }
    return found;
  }
}

export function startingPosition(board: Board): Position {
  const position = new Position(board);
  position.setBoxes(board.boxes);
  position.placePlayer(board.player);
  return position;
}
