import { canMatch } from '../../analysis/bound.ts';
import type { Puzzle } from '../../analysis/puzzle.ts';
import type { Context } from '../context.ts';
import type { Lane } from '../lanes.ts';
import type { Task } from '../meter.ts';
import { aimAtTargets, meetHalfway, packByPlan } from './campaigns.ts';
import { Commons } from './commons.ts';

/** Most small levels are proved by the exact search within this much work. */
const DELAY = 4000;
/** On a larger board, listing one position's macro moves would outlast a turn by too much. */
const MOST_STANCES = 8000;

interface Campaign {
  readonly name: string;
  readonly share: number;
  run(context: Context, commons: Commons, seed: number): Task;
}

const CAMPAIGNS: readonly Campaign[] = [
  {
    name: 'plan',
    share: 0.5,
    run: (context: Context, commons: Commons, seed: number): Task =>
      packByPlan(context, commons, { anyExit: false, leastTravel: 6, seed }),
  },
  {
    name: 'free-plan',
    share: 0.25,
    run: (context: Context, commons: Commons, seed: number): Task =>
      packByPlan(context, commons, { anyExit: true, leastTravel: 3, seed: seed + 1 }),
  },
  {
    name: 'halfway',
    share: 0.25,
    run: (context: Context, commons: Commons): Task => meetHalfway(context, commons, context.puzzle.forward),
  },
  {
    name: 'halfway-back',
    share: 0.25,
    run: (context: Context, commons: Commons): Task => meetHalfway(context, commons, context.puzzle.backward),
  },
  {
    name: 'push',
    share: 0.25,
    run: (context: Context, commons: Commons): Task => aimAtTargets(context, commons, context.puzzle.forward, 1),
  },
  {
    name: 'pull',
    share: 0.25,
    run: (context: Context, commons: Commons): Task => aimAtTargets(context, commons, context.puzzle.backward, 1),
  },
];

/** The searches that look for any solution. All work from both ends of the level, so spare goals rule them out. */
export function greedyLanes(puzzle: Puzzle): Lane[] {
  if (puzzle.hasSpareGoals || !canMatch(puzzle) || puzzle.stances.count > MOST_STANCES) return [];
  let commons: Commons | undefined;
  return CAMPAIGNS.map(
    ({ name, share, run }: Campaign): Lane => ({
      name,
      share,
      phase: 'finding',
      delay: DELAY,
      start(context: Context, seed: number): Task {
        commons ??= new Commons(context);
        return run(context, commons, seed);
      },
    }),
  );
}
