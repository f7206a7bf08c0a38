import { existsSync, readFileSync } from 'node:fs';
import { BoardAnalysis } from '../../src/board/analysis.ts';
import { boardOf } from '../../src/board/board.ts';
import { encodeStep } from '../../src/board/grid.ts';
import { Position } from '../../src/board/position.ts';
import { readPack } from '../../src/formats/read.ts';
import { BOX, GOAL, squaresWith, WALL } from '../../src/game/level.ts';
import { SolutionBounds } from '../../src/solver/bounds.ts';
import { startingBound } from '../../src/solver/heuristics/heuristic.ts';
import { MemoryBudget } from '../../src/solver/memory-budget.ts';
import { SEARCH_NAMES } from '../../src/solver/portfolio/strategies.ts';
import { DEFAULT_TUNING, LevelTables } from '../../src/solver/resources.ts';
import { solveSync } from '../../src/solver/solve.ts';
import { MemoryAccount } from '../../src/solver/state/memory-account.ts';
import { StateCodec } from '../../src/solver/state/state-codec.ts';
import { TaskWork, WorkCounter } from '../../src/solver/work.ts';
import { levelOf, rowsOf } from '../support/boards.ts';
import { checkingProofs } from '../support/checking-proofs.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

/** Uses every technique from the start. */
export const EAGER = {
  ...DEFAULT_TUNING,
  deadlockSearchDelay: 0,
  threeBoxTableDelay: 0,
  sharingDelay: 0,
  leastSharingWeight: 0,
};

/** What a strategy gets, or undefined for a level that is settled before any strategy starts. */
export function contextOf(level, { shared = undefined, mebibytes = 512, minimize = 'pushes', tuning = EAGER } = {}) {
  const board = boardOf(level);
  const analysis = new BoardAnalysis(board);
  const bound = board.strandedBoxes.length > 0 ? Infinity : startingBound(analysis);
  if (bound === 0 || bound === Infinity) return undefined;
  const bounds = new SolutionBounds(level, board, minimize);
  const account = new MemoryAccount(new MemoryBudget(mebibytes));
  const counter = new WorkCounter();
  const resources = {
    analysis,
    account,
    codec: new StateCodec(analysis),
    counter,
    tuning,
    shared,
    proofs: checkingProofs(level),
  };
  return { ...resources, bounds, tables: new LevelTables(resources), ownWork: new TaskWork(counter), seed: 0 };
}

/** Runs a task in short time slices, until it ends, the level is settled or the work is spent. */
export function run({ counter, bounds, ownWork }, task, work = Infinity) {
  for (const end = counter.work + work; counter.work < end && !bounds.isSettled; ) {
    counter.sliceEnd = counter.work + 20;
    const slice = ownWork.runSlice(task);
    if (slice.done) return slice.value;
  }
}

/** The options that leave out all strategies but these. */
export const only = (...names) => ({ without: SEARCH_NAMES.filter((name) => !names.includes(name)) });

export const GRADED = readFileSync(new URL('../../levels/graded.xsb', import.meta.url), 'utf8')
  .match(/(^ *#.*\n)+/gm)
  .map((board) => levelOf(...board.trimEnd().split('\n')));

/** Moves one box, goal or wall to another square inside the ring of wall. */
function mutated(level, random) {
  const { width, height, player } = level;
  const squares = level.squares.slice();
  const piece = [BOX, BOX, GOAL, WALL][Math.floor(random() * 4)];
  const inner = [...squares.keys()].filter((at) => at > width && at < width * (height - 1) && (at + 1) % width > 1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const from = pick(inner.filter((at) => squares[at] & piece));
  const to = pick(
    inner.filter((at) => at !== player && (piece === WALL ? !squares[at] : !(squares[at] & (piece | WALL)))),
  );
  if (from === undefined || to === undefined) return level;
  squares[from] ^= piece;
  squares[to] ^= piece;
  return { ...level, squares };
}

/**
 * Random levels, bred for boxes that get in each other's way so that the matching bound falls short, with their
 * minimum pushes. About one in five has no solution, and a minimum of `Infinity`.
 */
export function* tangledCases(seed, count) {
  const random = seededRandom(seed);
  for (let found = 0; found < count; ) {
    let level = randomLevel(random, { maxSide: 5 + (found % 2), maxBoxes: 4, damage: 0 });
    if (squaresWith(level, BOX).length < 3) continue;
    let [most, unsolvable] = [0];
    for (let round = 0; round < 50; round++) {
      const next = mutated(level, random);
      const context = contextOf(next);
      if (!context) continue;
      const { pushes } = solveSync(next, { algorithm: 'astar' });
      if (pushes === undefined) unsolvable = next;
      const shortfall = pushes - startingBound(context.analysis);
      if (shortfall >= most) [level, most] = [next, shortfall];
    }
    if (most === 0) continue;
    if (++found % 5 === 0) level = unsolvable ?? level;
    yield { level, minimum: plainBfs(level, 'pushes') ?? Infinity, picture: rowsOf(level).join('\n') };
  }
}

/** Random levels of 12 or 13 boxes, several of them off the goals. They are so crowded that plain BFS gets through. */
export function* crowdedCases(seed, count) {
  const random = seededRandom(seed);
  for (let found = 0; found < count; ) {
    const level = randomLevel(random, { minSide: 5, maxSide: 5, minBoxes: 12, maxBoxes: 13, damage: 0.6 });
    const analysis = contextOf(level)?.analysis;
    if (!analysis || analysis.board.boxes.length < 12 || analysis.countLooseBoxes() < 3) continue;
    found++;
    yield { level, isSolvable: plainBfs(level, 'pushes') !== null, picture: rowsOf(level).join('\n') };
  }
}

/** Maps of a square's row and column, given the last of each. Each list, repeated, makes up a group of symmetries. */
const mirror = ([row, column], last) => [row, last - column];
const flip = ([row, column], last) => [last - row, column];
const transpose = ([row, column]) => [column, row];
const rotate = ([row, column], last) => [column, last - row];
const halfTurn = ([row, column], last) => [last - row, last - column];
const SYMMETRIES = [[mirror], [flip], [transpose], [rotate], [halfTurn], [mirror, flip], [mirror, transpose]];

function symmetricLevel(random, spareGoals, mostBoxes) {
  const below = (limit) => Math.floor(random() * limit);
  const side = 6 + below(2);
  const maps = SYMMETRIES[below(SYMMETRIES.length)];
  const squares = new Uint8Array(side * side);
  const mark = (flag, place) => {
    const square = place[0] * side + place[1];
    if (squares[square] & (flag | WALL)) return;
    squares[square] |= flag;
    for (const map of maps) mark(flag, map(place, side - 1));
  };
  const within = (margin) => [margin + below(side - 2 * margin), margin + below(side - 2 * margin)];
  for (let step = 0; step < side; step++) {
    for (const edge of [0, side - 1]) squares[edge * side + step] = squares[step * side + edge] = WALL;
  }
  for (let walls = below(3); walls > 0; walls--) mark(WALL, within(1));
  for (let orbits = 1 + below(3); orbits > 0; orbits--) {
    mark(BOX, within(2));
    mark(GOAL, within(1));
  }
  const level = { width: side, height: side, squares, player: below(squares.length) };
  const [boxes, goals] = [squaresWith(level, BOX).length, squaresWith(level, GOAL).length];
  const fits = boxes > 1 && boxes <= mostBoxes && (spareGoals ? goals > boxes : goals === boxes);
  return fits && !(squares[level.player] & (WALL | BOX)) ? level : undefined;
}

/** Random levels with reflections or rotations, with their minimum. Some have the player where he spoils those. */
export function* symmetricCases(seed, count, { minimize = 'pushes', spareGoals = false, mostBoxes = 5 } = {}) {
  const random = seededRandom(seed);
  for (let found = 0; found < count; ) {
    const level = symmetricLevel(random, spareGoals, mostBoxes);
    if (!level || !contextOf(level)) continue;
    // Most such levels have no solution.
    if (solveSync(level, { algorithm: 'bfs' }).status !== 'solvable' && random() < 0.9) continue;
    found++;
    yield { level, minimum: plainBfs(level, minimize) ?? Infinity, picture: rowsOf(level).join('\n') };
  }
}

const CORPUS = new URL('../../../shared/', import.meta.url);
export const hasCorpus = ['reference/solutions.jsonl', 'levels/xsokoban.xsb'].every((path) =>
  existsSync(new URL(path, CORPUS)),
);

/**
 * Two solutions of each graded level, one of them found from the goals backward, and, where the collection that
 * docs/internals/proving.md describes is at hand, every `stride`th of its solutions.
 */
export function* knownSolutions(stride) {
  for (const [index, level] of GRADED.entries()) {
    for (const options of [{}, { minimize: 'none', ...only('halfway-back') }]) {
      const { solution, pushes } = solveSync(level, { timeLimit: 0, ...options });
      yield { name: `graded.xsb ${index + 1}`, level, solution, pushes };
    }
  }
  const packs = new Map();
  const lines = hasCorpus ? readFileSync(new URL('reference/solutions.jsonl', CORPUS), 'utf8').trim().split('\n') : [];
  for (let index = 0; index < lines.length; index += stride) {
    const { pack, level, solution, pushes } = JSON.parse(lines[index]);
    if (!packs.has(pack)) packs.set(pack, [...readPack(readFileSync(new URL(`levels/${pack}`, CORPUS))).levels]);
    const { board } = packs.get(pack)[level - 1];
    yield { name: `${pack} ${level}`, level: { ...board, player: board.players[0] }, solution, pushes };
  }
}

/** The position before each push of a solution, changed in place, with that push and the pushes left. */
export function* positionsAlong({ board, grid }, solution) {
  const position = new Position(board);
  position.setBoxes(board.boxes);
  let left = solution.replace(/[lurd]/g, '').length;
  let { player } = board;
  for (const letter of solution) {
    const direction = 'lurd'.indexOf(letter.toLowerCase());
    const next = player + grid.offsets[direction];
    if (position.hasBox(next)) {
      position.placePlayer(player);
      yield { position, push: encodeStep(next, direction), left: left-- };
      position.moveBox(next, next + grid.offsets[direction]);
    }
    player = next;
  }
}
