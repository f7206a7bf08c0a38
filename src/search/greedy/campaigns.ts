import type { Context } from '../context.ts';
import { paced, type Task } from '../meter.ts';
import type { Commons } from './commons.ts';
import { FeatureSearch, type Temper } from './feature-search.ts';
import type { Guide } from './guide.ts';
import { Aiming, type AimingStyle } from './guides/aiming.ts';
import { Loosening, type Spread } from './guides/loosening.ts';
import { Packing } from './guides/packing.ts';
import { Unpacking, type UnpackingStyle } from './guides/unpacking.ts';
import { planOf } from './plan.ts';
import { cellsAfter } from './routes.ts';
import type { Route } from './trail.ts';

/** A way of looking for a solution, with the choices that set it apart from others of its kind. */
export type Campaign = Pick<Temper, 'novelty'> &
  (
    | ({ readonly kind: 'plan'; readonly parks: boolean } & Omit<UnpackingStyle, 'seed'> & {
          readonly shuffles: boolean;
        })
    | ({ readonly kind: 'halfway'; readonly pulls: boolean; readonly spread: Spread } & AimingStyle)
    | ({ readonly kind: 'direct'; readonly pulls: boolean } & AimingStyle)
  );

const FIRST_ROUND = 10_000;

export function* wage(context: Context, commons: Commons, campaign: Campaign, seed: number): Task {
  const { puzzle, meter } = context;
  const course = campaign.kind !== 'plan' && campaign.pulls ? puzzle.backward : puzzle.forward;
  const scoutWith = (guide: Guide): FeatureSearch =>
    new FeatureSearch(context, commons, course.opposite, guide, { novelty: SCOUT_NOVELTY, seed });
  const temper = { novelty: campaign.novelty, seed };
  if (campaign.kind === 'direct') {
    const guide = new Aiming(course, meter, course.targets, campaign);
    return yield* new FeatureSearch(context, commons, course, guide, temper).run(Infinity);
  }
  yield* paced(meter, commons.linkSurvey);
  if (campaign.kind === 'halfway') {
    const scout = scoutWith(new Loosening(course.opposite, commons, meter, campaign.spread));
    return yield* scoutAndFollow(context, commons, scout, temper, function* (route: Route): Task<Guide> {
      const guide = new Aiming(course, meter, cellsAfter(course.opposite, route), campaign);
      if (meter.turnIsOver) yield;
      return guide;
    });
  }
  yield* paced(meter, commons.hotspotSurvey);
  const scout = scoutWith(
    new Unpacking(puzzle, commons, meter, { ...campaign, seed: campaign.shuffles ? seed + 1 : seed }),
  );
  yield* scoutAndFollow(context, commons, scout, temper, function* (route: Route, own: Context): Task<Guide> {
    return new Packing(puzzle, commons, meter, yield* planOf(own, route, campaign.parks));
  });
}

const SCOUT_NOVELTY = 'none';
const FOLLOW = 2;

/**
 * Alternates a scout with a search the other way that is guided by the scout's best route, in rounds that double.
 * The follower starts afresh only when the scout has a better route for it.
 */
function* scoutAndFollow(
  context: Context,
  commons: Commons,
  scout: FeatureSearch,
  temper: Temper,
  guideFor: (route: Route, own: Context) => Task<Guide>,
): Task {
  let follower: FeatureSearch | undefined;
  let own = { ...context, account: context.account.fork() };
  for (let work = FIRST_ROUND, followed = Infinity; ; work *= 2) {
    yield* scout.run(work);
    if (scout.bestFeatures < followed) {
      followed = scout.bestFeatures;
      own.account.close();
      own = { ...context, account: context.account.fork() };
      const guide = yield* guideFor(commons.trail.routeTo(scout.bestEntry), own);
      follower = new FeatureSearch(own, commons, scout.course.opposite, guide, temper);
    }
    if (!follower || follower.isOver) return;
    yield* follower.run(work * FOLLOW);
  }
}
