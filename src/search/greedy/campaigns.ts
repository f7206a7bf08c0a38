import type { Course } from '../../analysis/puzzle.ts';
import type { Context } from '../context.ts';
import { paced, type Task } from '../meter.ts';
import type { Commons } from './commons.ts';
import { FeatureSearch } from './feature-search.ts';
import type { Guide } from './guide.ts';
import { Aiming } from './guides/aiming.ts';
import { Loosening } from './guides/loosening.ts';
import { Packing } from './guides/packing.ts';
import { Unpacking, type UnpackingStyle } from './guides/unpacking.ts';
import { planOf } from './plan.ts';
import type { Route } from './trail.ts';

const FIRST_ROUND = 10_000;

/** Heads straight for the course's targets. */
export function aimAtTargets(context: Context, commons: Commons, course: Course, order: number): Task {
  const guide = new Aiming(course, context.meter, course.targets, order);
  return new FeatureSearch(context, commons, course, guide).run(Infinity);
}

/** Finds an order for filling the goals by emptying them, and follows it from the start. */
export function* packByPlan(context: Context, commons: Commons, style: UnpackingStyle): Task {
  const { puzzle, meter } = context;
  yield* paced(meter, commons.linkSurvey);
  yield* paced(meter, commons.hotspotSurvey);
  const scout = new FeatureSearch(context, commons, puzzle.backward, new Unpacking(puzzle, commons, meter, style));
  yield* scoutAndFollow(context, commons, scout, Unpacking.DONE, function* (route: Route): Task<Guide> {
    return new Packing(puzzle, commons, meter, yield* planOf(puzzle, meter, route));
  });
}

/** Loosens the board from the course's far end, and heads for the loosest position. */
export function* meetHalfway(context: Context, commons: Commons, course: Course): Task {
  const { meter } = context;
  yield* paced(meter, commons.linkSurvey);
  const scout = new FeatureSearch(context, commons, course.opposite, new Loosening(course.opposite, commons, meter));
  yield* scoutAndFollow(context, commons, scout, -1, function* (route: Route): Task<Guide> {
    const cells = new Set(course.targets);
    for (const { from, to } of route.moves) {
      cells.delete(from);
      cells.add(to);
    }
    yield;
    return new Aiming(course, meter, [...cells], 0);
  });
}

/**
 * Alternates a scout with a search the other way that is guided by the scout's best route, in rounds that double.
 * The follower starts afresh only when the scout has a better route for it.
 */
function* scoutAndFollow(
  context: Context,
  commons: Commons,
  scout: FeatureSearch,
  enough: number,
  guideFor: (route: Route) => Task<Guide>,
): Task {
  let follower: FeatureSearch | undefined;
  let account = context.account.fork();
  for (let work = FIRST_ROUND, followed = Infinity; ; work *= 2) {
    yield* scout.run(work, enough);
    if (scout.bestFeatures < followed) {
      followed = scout.bestFeatures;
      const guide = yield* guideFor(commons.trail.routeTo(scout.bestEntry));
      account.close();
      account = context.account.fork();
      follower = new FeatureSearch({ ...context, account }, commons, scout.course.opposite, guide);
    }
    if (!follower || follower.isExhausted) return;
    yield* follower.run(work * 2);
  }
}
