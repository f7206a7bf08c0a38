// The legend for one family of files, with its separator and the order of its points.
import { type Dialect, findDialect, LEGEND_MEANINGS, RECOGNISED_DIALECTS, XSB } from '../../formats/dialects.ts';
import type { SymbolRows } from '../../formats/rows.ts';
import type { Legend } from '../../formats/types.ts';
import type { WrittenBoard } from '../../formats/written-board.ts';
import { WALL } from '../../game/level.ts';
import { factsOf } from '../../lint/board-facts.ts';
import { type SurveyedFile, type SurveyedLevel, sampleOf, surveyAgain, totalOf } from '../survey.ts';
import { MARGIN } from './costs.ts';
import { arePainted, boardsOf } from './families.ts';
import type { SymbolNames } from './hints.ts';
import { type Doubt, type Inference, inferMeanings, type SymbolReading } from './infer.ts';
import { symbolsOf } from './symbol-board.ts';

type PointKeys = Pick<Legend, 'pointOrder' | 'pointsFrom' | 'yAxis'>;

/** A legend in the making. */
export interface LegendDraft extends Omit<SymbolReading, 'cost'> {
  readonly layout: PointKeys & Pick<Legend, 'separator'>;
}

export interface FamilyLegend {
  /** The one draft if it is sure, and otherwise the candidates. */
  readonly drafts: readonly LegendDraft[];
  /** Why it is not sure. */
  readonly doubt?: Doubt;
}

interface PointTrial {
  readonly keys: PointKeys;
  readonly inference: Inference;
  readonly cost: number;
}

const POINT_CONVENTIONS: readonly PointKeys[] = [
  { pointOrder: 'x,y', pointsFrom: 0 },
  { pointOrder: 'row,column', pointsFrom: 0 },
  { pointOrder: 'x,y', pointsFrom: 1 },
  { pointOrder: 'row,column', pointsFrom: 1 },
];

export function legendOfFamily(family: readonly SurveyedFile[], namesInCode: SymbolNames): FamilyLegend {
  const boards = boardsOf(family);
  const names = new Map([...namesInCode, ...(dialectOfFamily(family)?.meanings ?? [])]);
  const infer = (written: readonly WrittenBoard[]): Inference => inferMeanings(written, names, !arePainted(family));
  const hasPoints = !arePainted(family) && boards.some(({ pieces }: WrittenBoard): boolean => pieces.length > 0);
  const { inference, keys } = hasPoints ? tryPointConventions(family, infer) : { inference: infer(boards), keys: {} };
  const spaced = boards.filter((board: WrittenBoard): boolean => board.isSpaced).length;
  const isSpaced =
    family[0].read.legend?.separator === ' ' ||
    2 * spaced > boards.length ||
    (spaced > 0 && inference.readings[0]?.meanings.has(' ') === false);
  const layout = { ...(isSpaced && { separator: ' ' }), ...keys };
  const { readings, doubt } = inference;
  const drafts = readings.map((reading: SymbolReading): LegendDraft => ({ ...reading, layout }));
  return { drafts: doubt ? drafts : [withEitherCase(family, drafts[0])], doubt };
}

/** Some games take `c` and `C` alike. That is believed if it makes more levels valid. */
function withEitherCase(family: readonly SurveyedFile[], draft: LegendDraft): LegendDraft {
  const [meanings, doubts] = [new Map(draft.meanings), new Map(draft.doubts)];
  const symbols = sampleOf(family).flatMap(({ parsed: { written } }: SurveyedLevel): string[] =>
    written ? [...symbolsOf(written)] : [],
  );
  for (const symbol of new Set(symbols)) {
    const flags = draft.meanings.get(symbol.toUpperCase()) ?? draft.meanings.get(symbol.toLowerCase());
    if (flags === undefined || meanings.has(symbol)) continue;
    meanings.set(symbol, flags);
    doubts.delete(symbol);
  }
  // One symbol alone in the other case may well be a piece on a goal, unless it stands in the outer wall.
  const added = [...meanings].slice(draft.meanings.size);
  const pieces = added.filter(([, flags]: [string, number]): boolean => flags !== 0 && flags !== WALL);
  const rows = boardsOf(family).flatMap(({ layers }: WrittenBoard): SymbolRows => layers[0].rows);
  const isOuterWall = ([symbol, flags]: [string, number]): boolean =>
    flags === WALL && rows.some((row: SymbolRows[0]): boolean => row[0] === symbol);
  if (pieces.length < 2 && !(added.length > 0 && added.every(isOuterWall))) return draft;
  const either = { ...draft, meanings, doubts };
  const [before, after] = [draft, either].map((each: LegendDraft) => surveyAgain(family, { legend: legendOf(each) }));
  return totalOf(after, 'valid') > totalOf(before, 'valid') ? either : draft;
}

/** The built-in dialect in which at least half of the boards have the right counts. */
function dialectOfFamily(family: readonly SurveyedFile[]): Dialect | undefined {
  const sample = sampleOf(family);
  const counted = sample.filter(({ parsed: { board } }: SurveyedLevel): boolean => {
    const facts = board?.players.length === 1 ? factsOf(board) : undefined;
    return facts !== undefined && facts.boxes > 0 && facts.boxes === facts.goals;
  });
  return 2 * counted.length >= sample.length && !arePainted(family)
    ? findDialect(counted[0].parsed.dialect)
    : undefined;
}

/** What the levels leave open is left to the reader, which reports pairs that fit in both orders. */
function tryPointConventions(
  family: readonly SurveyedFile[],
  infer: (boards: readonly WrittenBoard[]) => Inference,
): Omit<PointTrial, 'cost'> {
  const [down, up] = (['down', 'up'] as const).map((yAxis: 'down' | 'up'): PointTrial[] =>
    POINT_CONVENTIONS.map((keys: PointKeys): PointTrial => {
      const inference = infer(boardsOf(surveyAgain(family, { legend: { ...family[0].read.legend, ...keys, yAxis } })));
      return { keys, inference, cost: inference.readings[0]?.cost ?? Number.MAX_VALUE };
    }).sort((a: PointTrial, b: PointTrial): number => a.cost - b.cost),
  );
  // Where play does not tell, the reader takes y to count down, and asks if the file suggests otherwise.
  const lead = down[0].cost - up[0].cost;
  const axis: PointKeys = Math.abs(lead) < MARGIN ? {} : { yAxis: lead > 0 ? 'up' : 'down' };
  const trials = axis.yAxis === 'up' ? up : down;
  const [best] = trials;
  const rivals = trials.slice(1).filter(({ cost }: PointTrial): boolean => cost < best.cost + MARGIN);
  const agreed = Object.entries(best.keys).filter(([key, value]: [string, unknown]): boolean =>
    rivals.every(({ keys }: PointTrial): boolean => keys[key as keyof PointKeys] === value),
  );
  const spelling = ({ inference }: PointTrial): string => `${[...(inference.readings[0]?.meanings ?? [])].sort()}`;
  if (rivals.every((rival: PointTrial): boolean => spelling(rival) === spelling(best)))
    return { inference: best.inference, keys: { ...Object.fromEntries(agreed), ...axis } };
  return { inference: { readings: best.inference.readings, doubt: 'points' }, keys: { ...best.keys, ...axis } };
}

function isIn({ meanings }: Dialect, draft: LegendDraft): boolean {
  return [...draft.meanings].every(([symbol, flags]: [string, number]): boolean => meanings.get(symbol) === flags);
}

/** A built-in dialect reads the boards just as the draft does. */
export function addsNothing(draft: LegendDraft): boolean {
  const readsAlike = (dialect: Dialect): boolean => isIn(dialect, draft) && (dialect.edgeIsWall || !draft.edgeIsWall);
  return Object.keys(draft.layout).length === 0 && RECOGNISED_DIALECTS.some(readsAlike);
}

/** A legend without symbols keeps those of XSB, and so allows the ones that no level has yet. */
export function legendOf(draft: LegendDraft): Legend {
  const listed =
    isIn(XSB, draft) && ![...draft.doubts.keys()].some(XSB.meanings.has, XSB.meanings) ? [] : [...draft.meanings];
  const entries = Object.entries(LEGEND_MEANINGS).flatMap(([piece, flags]: [string, number]): [string, unknown][] => {
    const symbols = listed
      .filter((entry: [string, number]): boolean => entry[1] === flags)
      .map(([symbol]: [string, number]): string | number =>
        /^(?:0|-?[1-9]\d{0,9})$/.test(symbol) ? Number(symbol) : symbol,
      );
    return symbols.length === 0 ? [] : [[piece, symbols.length === 1 ? symbols[0] : symbols]];
  });
  return { ...Object.fromEntries(entries), ...(draft.edgeIsWall && { edgeIsWall: true }), ...draft.layout };
}
