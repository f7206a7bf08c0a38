import { BOX, DIRECTIONS, GOAL, type Level, neighbour, WALL } from '../../src/game/level.ts';

/** A repeatable stream of numbers in [0, 1). */
export function seededRandom(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/**
 * A small level inside a ring of wall. Boxes are pulled off the goals, which keeps it solvable, and then with chance
 * `damage` a box or the player is put down anywhere, which often does not.
 */
export function randomLevel(random, options = {}): Level {
  const { minSide = 3, maxSide = 6, minBoxes = 1, maxBoxes = 3, spareGoals = 0, damage = 0.4 } = options;
  const below = (limit) => Math.floor(random() * limit);
  const [width, height] = [0, 1].map(() => minSide + 2 + below(maxSide - minSide + 1));
  const onRing = (square) => DIRECTIONS.some((direction) => neighbour({ width, height }, square, direction) < 0);
  const walls = random() * 0.3;
  const squares = Uint8Array.from({ length: width * height }, (_, square) =>
    onRing(square) || random() < walls ? WALL : 0,
  );
  const freeSquares = () => [...squares.keys()].filter((square) => !(squares[square] & (WALL | BOX)));
  const pick = (list) => list[below(list.length)];
  const boxCount = minBoxes + below(maxBoxes - minBoxes + 1);
  if (freeSquares().length < boxCount + spareGoals + 3) return randomLevel(random, options);

  for (let goal = 0; goal < boxCount + spareGoals; goal++) {
    squares[pick(freeSquares().filter((square) => squares[square] === 0))] = goal < boxCount ? GOAL | BOX : GOAL;
  }
  let player = pick(freeSquares());
  for (let move = 0; move < 300; move++) {
    const step = pick([-1, 1, -width, width]);
    if (squares[player + step] & (WALL | BOX)) continue;
    if (squares[player - step] & BOX && random() < 0.8) {
      squares[player - step] ^= BOX;
      squares[player] ^= BOX;
    }
    player += step;
  }
  if (random() < damage) {
    const [box, target] = [pick([...squares.keys()].filter((square) => squares[square] & BOX)), pick(freeSquares())];
    if (target !== player && random() < 0.6) {
      squares[box] ^= BOX;
      squares[target] ^= BOX;
    } else player = target;
  }
  return { width, height, squares, player };
}
