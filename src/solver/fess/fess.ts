// Feature-space search (FESS), by Shoham and Schaeffer (CoG 2020). It is satisficing: it proves nothing.
// A position's features place it in a feature cell. The cells take turns, and each plays its macro move of least
// weight, which is the number of moves on the way that no advisor chose.
// As in Festival, a node belongs to the cell of its best ancestor, and every other turn goes to the best cell. As in
// soksolv, a novel move weighs nothing. Our own departure is to queue unadvised moves only a batch at a time.

import type { SearchProblem } from '../../board/analysis.ts';
import type { Position } from '../../board/position.ts';
import { type DeadlockDetector, deadlockDetectorOf } from '../deadlocks/detector.ts';
import { scramble } from '../random.ts';
import { type Key, UnpackedState } from '../state/state-codec.ts';
import { ABSENT, StateStore } from '../state/state-store.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { FeatureCells, type MoveHeap } from './feature-cells.ts';
import {
  DEAD_END,
  DETAILS,
  type FeatureSpace,
  MoveEvaluations,
  PLAIN,
  VANISHING,
  WORST_FEATURES,
} from './feature-space.ts';
import { MacroMoves } from './macro-moves.ts';
import { MeetingDetector } from './meetings.ts';
import { type Novelty, PairNovelty, SquareNovelty } from './novelty.ts';
import { type FessTables, fessTablesOf } from './tables.ts';

// The fields of a node.
/** The `PathStore` entry of the moves that led here. */
const PATH_ENTRY = 0;
/** How many moves on the path here no advisor chose. */
const WEIGHT = 1;
/** The best features on the path here. */
const BEST = 2;
const FIELDS = 3;

// A queued move has a tag: these bits, and above them its node.
const SIDE = 3;
/** The box leaves the board where it arrives, as in the search for a packing order. */
const VANISHES = 4;
const LAST_OF_BATCH = 8;
const NODE_SHIFT = 4;

/** A queued move's rank is its weight times this, plus its score. */
const WEIGHT_UNIT = (WORST_FEATURES + 1) * DETAILS;
/** Few of a node's unadvised moves are ever played, so they are queued this many at a time, best first. */
const BATCH = 6;
/** About the memory of a search's fixed arrays. */
const BYTES_PER_MOVE = 40;
const BYTES_PER_CELL = 64;

export interface FessOptions {
  /** What makes a move novel. A novel move weighs nothing, like an advised one. */
  readonly novelty: 'none' | 'squares' | 'pairs';
  /** Not 0: break ties at random. */
  readonly seed: number;
}

export class Fess {
  bestFeatures = Infinity;
  /** The `PathStore` entry of the node with those features. */
  bestEntry = 0;
  /** It has no moves left, or no boxes. */
  isOver = false;
  private readonly tables: FessTables;
  private readonly state: UnpackedState;
  private readonly position: Position;
  private readonly store: StateStore;
  private readonly moves: MacroMoves;
  private readonly evaluations: MoveEvaluations;
  private readonly deadlocks: DeadlockDetector;
  private readonly key: Key;
  private readonly cells: FeatureCells;
  private readonly meetings: MeetingDetector;
  private readonly novelty: Novelty | undefined;

  constructor(
    private readonly context: SatisficingContext,
    readonly problem: SearchProblem,
    private readonly featureSpace: FeatureSpace,
    private readonly options: FessOptions,
  ) {
    const { analysis, codec, counter, account } = context;
    this.tables = context.tables.get(fessTablesOf);
    this.state = new UnpackedState(codec, analysis.board);
    this.position = this.state.position;
    this.store = new StateStore(account, counter, FIELDS, codec.words);
    this.deadlocks = deadlockDetectorOf(context.tables, problem);
    this.moves = new MacroMoves(problem, this.position, this.deadlocks.patterns, counter);
    this.evaluations = new MoveEvaluations(this.moves.from.length, (move: number): boolean => this.isNew(move));
    this.novelty =
      options.novelty === 'none' ? undefined : new (options.novelty === 'pairs' ? PairNovelty : SquareNovelty)(account);
    this.cells = new FeatureCells(account);
    this.meetings = new MeetingDetector(context, this.tables, problem);
    this.key = codec.emptyKey();
    account.charge(this.moves.from.length * BYTES_PER_MOVE + analysis.grid.cells * BYTES_PER_CELL);
  }

  /** Repeats the cycle of `playNext`, `play` and `expand` for about this much work, or until the search is over. */
  *run(work: number): Task {
    const { store, deadlocks } = this;
    const { counter } = this.context;
    if (store.count === 0) yield* this.addRoots();
    for (let left = work; left > 0 && !this.isOver; ) {
      const before = counter.work;
      this.playNext();
      left -= counter.work - before;
      if (store.needsRehash) yield* store.rehash();
      if (deadlocks.needsRehash) yield* deadlocks.rehash();
      if (counter.isSliceOver) yield;
    }
  }

  private *addRoots(): Task {
    const { state, store } = this;
    const { pulls, starts } = this.problem;
    const { analysis, codec, counter } = this.context;
    state.unpackBoxes(codec.keyOf(starts, 0));
    for (const player of pulls ? this.position.regions() : [analysis.board.player]) {
      state.unpack(codec.keyOf(starts, player));
      this.expand(store.add(state.normalizedKey()), this.tables.paths.start(player, pulls), 0, WORST_FEATURES);
      if (store.needsRehash) yield* store.rehash();
      if (counter.isSliceOver) yield;
    }
  }

  /** Plays the best move, not counting duplicates, of the feature cell whose turn it is. */
  private playNext(): void {
    const heap = this.cells.next();
    this.isOver = heap === undefined;
    while (heap && heap.size > 0) {
      heap.pop();
      if (this.play(heap.rank, heap.tag, heap.fromTo) || this.context.counter.isSliceOver) return;
    }
  }

  /** Makes a queued move, tests the child for deadlocks and expands it. Returns whether the child is new. */
  private play(rank: number, tag: number, fromTo: number): boolean {
    const { state, position, store, key } = this;
    const { codec, counter } = this.context;
    const parent = tag >>> NODE_SHIFT;
    const from = fromTo >>> 16;
    const to = fromTo & 0xffff;
    const side = tag & SIDE;
    const vanishes = (tag & VANISHES) !== 0;
    if (tag & LAST_OF_BATCH) this.queueMore(parent, rank, fromTo);
    store.readKey(parent, key);
    codec.toggleBox(key, from);
    if (!vanishes) codec.toggleBox(key, to);
    state.unpackBoxes(key);
    position.placePlayer(to + position.grid.offsets[side]);
    counter.work += COST.playMove;
    const known = store.count;
    const node = store.add(state.normalizedKey());
    if (node < known) return false;
    if (!vanishes && this.deadlocks.provesDead(position, to)) return true;
    const entry = this.tables.paths.extend(store.get(parent, PATH_ENTRY), from, to, side, vanishes);
    this.expand(node, entry, Math.floor(rank / WEIGHT_UNIT), store.get(parent, BEST));
    return true;
  }

  /** Queues all of a node's advised moves, and the first batch of its others. */
  private expand(node: number, entry: number, weight: number, bestBefore: number): void {
    const { store, moves, evaluations } = this;
    const features = this.evaluateMoves(entry);
    if (features === DEAD_END) return;
    if (this.position.boxCount === this.problem.starts.length) this.meetings.visit(this.position, moves, entry);
    if (features < this.bestFeatures && (moves.count > 0 || this.position.boxCount === 0)) {
      this.bestFeatures = features;
      this.bestEntry = entry;
      this.isOver = this.position.boxCount === 0;
    }
    store.set(node, PATH_ENTRY, entry);
    store.set(node, WEIGHT, weight);
    store.set(node, BEST, Math.min(features, bestBefore));
    const heap = this.cells.heapOf(this.featureCellOf(node));
    for (let move = 0; move < moves.count; move++) {
      const kind = evaluations.kind[move];
      if (kind !== PLAIN) this.queue(heap, node, move, weight, kind === VANISHING ? VANISHES : 0);
    }
    this.queueBatch(heap, node, -1, 0);
  }

  private evaluateMoves(entry: number): number {
    const { moves, evaluations } = this;
    moves.generate();
    for (let move = 0; move < moves.count; move++) evaluations.kind[move] = PLAIN;
    this.context.counter.work += COST.evaluateMoves(moves.count);
    const features = this.featureSpace.evaluate(this.position, moves, evaluations, entry);
    const { seed } = this.options;
    for (let move = 0; seed !== 0 && move < moves.count; move++) {
      evaluations.detail[move] = scramble(this.fromToOf(move) ^ scramble(seed)) & (DETAILS - 1);
    }
    return features;
  }

  /** Evaluates a node's moves again, to queue the next batch. */
  private queueMore(node: number, lastRank: number, lastFromTo: number): void {
    const { store, key, position } = this;
    store.readKey(node, key);
    this.state.unpack(key);
    if (this.deadlocks.patterns.matchesAny(position)) return;
    if (this.evaluateMoves(store.get(node, PATH_ENTRY)) === DEAD_END) return;
    this.queueBatch(this.cells.heapOf(this.featureCellOf(node)), node, lastRank % WEIGHT_UNIT, lastFromTo);
  }

  /** Queues the best unadvised moves that come after the given one, in the order of `precedes`. */
  private queueBatch(heap: MoveHeap, node: number, afterScore: number, afterFromTo: number): void {
    const { moves, evaluations } = this;
    const weight = this.store.get(node, WEIGHT) + 1;
    const chosen: number[] = [];
    let worst = Infinity;
    let candidates = 0;
    for (let move = 0; move < moves.count; move++) {
      const score = evaluations.scoreOf(move);
      if (evaluations.kind[move] !== PLAIN || score < afterScore) continue;
      if (score === afterScore && this.fromToOf(move) <= afterFromTo) continue;
      candidates++;
      if (score > worst) continue;
      let place = chosen.length;
      for (; place > 0 && this.precedes(move, chosen[place - 1]); place--) {
        if (place < BATCH) chosen[place] = chosen[place - 1];
      }
      if (place < BATCH) chosen[place] = move;
      if (chosen.length === BATCH) worst = evaluations.scoreOf(chosen[BATCH - 1]);
    }
    const featureCell = this.featureCellOf(node);
    for (let place = 0; place < chosen.length; place++) {
      const move = chosen[place];
      const isNovel = this.novelty?.markIfNovel(featureCell, this.position, moves.from[move], moves.to[move]);
      const flags = place === BATCH - 1 && candidates > BATCH ? LAST_OF_BATCH : 0;
      this.queue(heap, node, move, isNovel ? weight - 1 : weight, flags);
    }
  }

  private precedes(move: number, other: number): boolean {
    const lead = this.evaluations.scoreOf(other) - this.evaluations.scoreOf(move);
    return lead > 0 || (lead === 0 && this.fromToOf(move) < this.fromToOf(other));
  }

  private fromToOf(move: number): number {
    return (this.moves.from[move] << 16) | this.moves.to[move];
  }

  private queue(heap: MoveHeap, node: number, move: number, weight: number, flags: number): void {
    const tag = (node << NODE_SHIFT) | flags | this.moves.side[move];
    heap.push(weight * WEIGHT_UNIT + this.evaluations.scoreOf(move), tag, this.fromToOf(move));
  }

  private featureCellOf(node: number): number {
    return this.featureSpace.featureCellOf(this.store.get(node, BEST));
  }

  private isNew(move: number): boolean {
    const { key, moves } = this;
    const { codec, counter } = this.context;
    this.state.packMoved(key, moves.from[move], moves.to[move]);
    codec.setPlayer(key, moves.regionCell[move]);
    counter.work += COST.findChild;
    return this.store.find(key) === ABSENT;
  }
}
