/**
 * What each operation adds to the work count. A unit stands for about a microsecond on the machine of
 * docs/performance.md, which is about one expanded position of a small level. `words` is the size of a set of cells.
 *
 * The values are estimates from profiles. bench/portfolio/work-costs.ts measures the time of a unit in each strategy, and
 * bench/kernels.ts that of single operations. A change alters how the portfolio shares its time, what `--work-limit`
 * buys, and the signatures.
 */
export const COST = {
  rehashState: (keyWords: number): number => 0.02 + keyWords * 0.002,
  symmetricImage: (boxes: number): number => 0.03 + boxes * 0.004,
  matchingEntry: 0.004,
  nearestTarget: 0.01,
  distanceEntry: 0.02,
  floodWord: 0.025,

  // A*. Expanding a state and enclosing a corral are charged as multiples of a successor.
  successor: (words: number): number => 0.1 + words * 0.02,
  successorsPerExpansion: { pushes: 2, moves: 6 },
  successorsPerCorral: 1.5,
  unpackBox: 0.02,
  freezeBox: 0.03,
  shareState: 0.3,
  shareOpenWord: 0.1,
  idleSlice: 5,

  // Deadlocks
  patternLookup: (boxes: number, nodes: number): number => boxes * 0.02 + nodes * 0.01,
  findFence: (cells: number): number => 0.2 + cells * 0.04,
  corralSuccessor: (words: number): number => 0.2 + words * 0.04,
  successorsPerCorralExpansion: 1.5,
  immovableBox: 0.05,
  walledStance: 0.4,
  tripleRow: 0.01,
  liveTriple: 0.7,

  // FESS
  macroMoves: (boxes: number, moves: number, words: number): number =>
    1 + boxes * 0.05 + moves * (0.09 + words * 0.004),
  macroMoveTests: (floods: number, words: number, nodes: number): number => floods * words * 0.012 + nodes * 0.006,
  evaluateMoves: (moves: number): number => 1 + moves * 0.08,
  playMove: 0.8,
  findChild: 0.1,
  packingFeatures: 2,
  packingStage: 0.1,
  packingOrderFeatures: 3,
  roomFloodWord: 0.05,
  hotspotStance: 0.3,
  planStance: 0.6,

  // Repair
  vicinityRing: (words: number): number => 0.05 + words * 0.008,
  matchGap: (boxes: number, loose: number): number => 2 + boxes * 0.04 + loose * loose * 0.004,
  trySwap: 0.004,
  countWays: (steps: number, cells: number): number => steps * 0.01 + cells * 0.002,
  nearbySearch: (boxes: number, roots: number, words: number): number => 7 + boxes * 0.06 + roots * words * 0.05,
  walkTree: 0.025,
  nearbyEntry: 0.1,
  nearbyNode: (opened: number, floods: number, words: number): number =>
    0.3 + opened * 0.05 + (1 + floods) * words * 0.012,
  listNearby: (steps: number, words: number): number => 0.15 + steps * 0.1 + words * 0.003,
  compareBoxes: (boxes: number): number => 1 + boxes * 0.1,
  scanStep: 0.01,
  rewind: (boxes: number, steps: number): number => 1 + boxes * 0.04 + steps * 0.015,
  replayStep: 0.03,
  placePlayer: (words: number): number => 0.1 + words * 0.02,
  compactMove: 0.06,

  // The penalty bound
  centralPrices: (goals: number, stances: number): number => goals * (goals * goals + stances) * 0.004,
  relaxation: (stances: number): number => 20 + stances * 0.5,
  targetGroup: (stances: number): number => 1 + stances * 0.3,
  conflictExpansion: 3,
  conflictBox: 0.03,
  freeBoxTest: 0.05,
  singleBoxStep: 0.04,
  singleBoxPaths: (paths: number): number => 0.1 + paths * 0.08,
  penaltySum: (penalties: number, sums: number): number => 0.5 + penalties * 0.1 + sums * 0.03,
  dominanceTest: 0.005,
  watchRowWord: 0.003,
  watchedPenalty: 0.04,
  tracedLookup: 0.5,
  guidedState: 3,
  guidedChild: 0.5,
  walledLevel: (stances: number, goals: number): number => 20 + stances * (0.4 + goals * 0.03),
  fillState: 2,
  findFreeBox: (boxes: number): number => 0.5 + boxes * 0.03,

  // The optimizer
  neighbourhood: (boxes: number): number => 5 + boxes * 0.15,
  subproblem: (boxes: number, pushes: number): number => 15 + boxes * 0.1 + pushes * 0.05,
  subproblemStance: 0.2,
  spareGoal: (freeBoxes: number): number => 0.1 + freeBoxes * 0.03,
  fixedRun: (words: number): number => 0.3 + words * 0.003,
  costToGo: (cells: number): number => 0.5 + cells * 0.004,
  subproblemVisit: 0.12,
  subproblemExpansion: (freeBoxes: number): number => 0.1 + freeBoxes * 0.02,
  tryFixedRun: (pushes: number): number => 0.05 + pushes * 0.015,
  playerRegion: (words: number): number => 0.02 + words * 0.012,
  walkCell: 0.014,
  walkWord: 0.002,
  reorder: (pushes: number): number => 0.2 + pushes * 0.02,
  indexSolution: (pushes: number, boxes: number): number => 5 + pushes * 0.05 + boxes * 0.1,
  replayPush: 0.5,
} as const;
