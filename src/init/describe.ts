// What `init` prints. Each function gives lines, which are made safe for a terminal where they are written.
import { CONFIG_FILE } from '../config/config.ts';
import type { WrittenDeclaration } from '../config/declarations.ts';
import { INIT_ADVICE } from '../formats/advice.ts';
import { LEGEND_MEANINGS } from '../formats/dialects.ts';
import { groupBy } from '../group-by.ts';
import { factsOf } from '../lint/board-facts.ts';
import { count, listOf, quote } from '../wording.ts';
import { drawExample, drawSymbolCounts, inline } from './drawings.ts';
import { configToComplete, itemsToComplete, wholeLegendOf } from './items-to-complete.ts';
import type { LeftOut } from './left-out.ts';
import type { LegendDraft } from './legend/family-legend.ts';
import type { Doubt } from './legend/infer.ts';
import type { ParProposal } from './pars.ts';
import type { InitPlan, PlannedConfig, PlannedReading } from './plan.ts';
import type { UnreadFile } from './search.ts';
import {
  needsLegend,
  pathOf,
  type SurveyedFile,
  type SurveyedLevel,
  sampleOf,
  surveyAgain,
  totalOf,
} from './survey.ts';

const PIECES = Object.entries(LEGEND_MEANINGS);
const FILES_LISTED = 3;

const CAUSES: Record<Doubt, string> = {
  'no-player': `The boards seem to have no player. If the game keeps its start elsewhere, list under "playerStarts" the column and row, from 0, for each level of a file.`,
  'no-pairs':
    'No two symbols are as many as boxes and goals must be. If the game has goals to spare, also set the rule "box-goal-count" to "off".',
  'many-symbols':
    'The boards have more kinds of piece than classic Sokoban has. If some are only other pictures of a wall or of floor, list them together. If they have rules of their own, the levels cannot be checked.',
  broken: 'However the symbols are read, most levels are broken. The game may have other rules than classic Sokoban.',
  'no-wall': 'The pieces fit only if no symbol is a wall, so they may be placed in a way that is not read.',
  points: 'What the symbols mean depends on how the points are counted, and that could not be settled.',
  ambiguous: 'The levels make about as much sense in more than one reading.',
};

export function describePlan({ config, readings, suspects, leftOut, pars }: InitPlan): string[] {
  const files = readings.flatMap((reading: PlannedReading): readonly SurveyedFile[] => reading.files);
  const withLevels = files.filter(({ levels }: SurveyedFile): boolean => levels > 0);
  const found = `Found ${count(totalOf(files, 'levels'), 'level')} in ${count(withLevels.length, 'file')}:`;
  const reasons = groupBy(leftOut, ({ reason }: LeftOut): string => reason);
  const unread = config
    ? 'These cannot be read whole. Lint fails until you mend or ignore them:'
    : 'These cannot be read:';
  return paragraphs([
    titled(found, readings.flatMap(describeItems)),
    ...readings.flatMap((reading: PlannedReading): string[][] =>
      reading.doubt ? describeUnsure(reading, reading.doubt, config) : describeSure(reading, readings.length > 1),
    ),
    describeUnread(unread, files),
    describeUnread('These are not checked, though they may hold levels:', suspects),
    titled(
      'Left out:',
      [...reasons].map(
        ([reason, group]: [string, LeftOut[]]): string =>
          `${someOf(group.map(({ path }: LeftOut): string => path))}: ${reason}`,
      ),
    ),
    pars.map(describePar),
  ]);
}

function describeItems({ items }: PlannedReading): string[] {
  return items.flatMap(({ files, levels, format, key, playerStarts, width }: WrittenDeclaration): string | never[] => {
    const how = [
      format && `, read as ${format}`,
      key && `, under the key ${inline(key)}`,
      width && `, one a line in rows of ${width}`,
      playerStarts && `, with the player's start ${playerStarts} each board`,
    ]
      .filter(Boolean)
      .join('');
    return levels ? `${files}: ${count(levels, 'level')}${how}` : [];
  });
}

function describeSure(reading: PlannedReading, isOneOfSeveral: boolean): string[][] {
  const { files, draft, otherKeys = [] } = reading;
  const { legend, dialect } = files[0].read;
  const example = drawExample(files, legend);
  const noLegend = dialect ? `The symbols are those of the dialect ${dialect}` : 'No legend is needed';
  const title = legend ? 'Check this legend against your game:' : `${noLegend}. One of the levels reads as:`;
  return [
    !legend && !dialect && isOneOfSeveral && totalOf(files, 'valid') === totalOf(files, 'levels')
      ? []
      : titled(title, example),
    otherKeys.length > 0 ? [`The grids under ${listOf(otherKeys.map(quote))} are taken for no levels.`] : [],
    ...(draft?.doubts.size
      ? [
          [...describeDoubts(draft), ...indented(drawSymbolCounts(files))],
          titled(
            `With the likeliest meanings, their item in ${CONFIG_FILE} is:`,
            isGuessed(draft) ? itemsToComplete(reading) : [],
          ),
        ]
      : [describeUnexplained(files)]),
    describeOpenLevels(files),
  ];
}

/** The candidates are numbered from 1. */
function describeUnsure(reading: PlannedReading, doubt: Doubt, config?: PlannedConfig): string[][] {
  const { files, candidates = [] } = reading;
  const tasks = [
    ...(candidates.length > 0 ? ['the right legend in place of the first candidate'] : []),
    ...(candidates.length === 0 || doubt === 'no-player' ? ['each ? filled in'] : []),
  ];
  const task = `With ${tasks.join(', and ')}`;
  return [
    titled(`Unsure of the symbols in ${someOf(files.map(pathOf))}:`, [CAUSES[doubt], '', ...drawSymbolCounts(files)]),
    ...candidates.map((draft: LegendDraft, index: number): string[] => {
      const legend = wholeLegendOf(draft);
      const example = drawExample(surveyAgain(files.slice(0, 2 * FILES_LISTED), { legend }));
      return titled(`Candidate ${index + 1}: "legend": ${inline(legend)}`, [...example, ...describeDoubts(draft)]);
    }),
    config
      ? titled(
          `Lint fails on these files as they are. ${task}, their item in ${CONFIG_FILE} is:`,
          itemsToComplete(reading),
        )
      : titled(`${task}, save this as ${CONFIG_FILE}:`, configToComplete(reading)),
  ];
}

function describeUnread(title: string, files: readonly UnreadFile[]): string[] {
  const byFault = groupBy(files, ({ fault }: UnreadFile): string | undefined => fault);
  return titled(
    title,
    [...byFault].flatMap(([fault, group]: [string | undefined, UnreadFile[]]): string | never[] =>
      fault ? `${someOf(group.map(pathOf))}: ${withoutAdvice(fault)}` : [],
    ),
  );
}

function withoutAdvice(message: string): string {
  return message.replace(INIT_ADVICE, '');
}

/** As a person would write it: a line for each key, each item of `paths`, and each piece of the legend. */
export function textOfConfig(config: PlannedConfig): string {
  const block = (open: string, lines: readonly string[], close: string): string =>
    `${open}\n${lines.map((line: string): string => line.replace(/^/gm, '  ')).join(',\n')}\n${close}`;
  const entriesOf = (object: object): string[] =>
    Object.entries(object).flatMap(([key, value]: [string, unknown]): string | never[] => {
      if (value === undefined) return [];
      if (key === 'paths') return `"paths": ${block('[', config.paths.map(inline), ']')}`;
      return `${JSON.stringify(key)}: ${key === 'legend' ? block('{', entriesOf(value as object), '}') : inline(value)}`;
    });
  return `${block('{', entriesOf(config), '}')}\n`;
}

function paragraphs(parts: readonly (readonly string[])[]): string[] {
  return parts.flatMap((lines: readonly string[]): string[] => (lines.length > 0 ? [...lines, ''] : []));
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line: string): string => `  ${line}`.trimEnd());
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...indented(lines)] : [];
}

function someOf(paths: readonly string[]): string {
  const more = paths.length - FILES_LISTED;
  return listOf(more > 1 ? [...paths.slice(0, FILES_LISTED), count(more, 'more file')] : paths);
}

function describeDoubts(draft: LegendDraft): string[] {
  const lines = [...draft.doubts].map(([symbol, meanings]: [string, readonly number[]]): string => {
    const pieces = meanings.map(
      (flags: number): string => PIECES.find((piece: [string, number]): boolean => piece[1] === flags)?.[0] as string,
    );
    if (pieces.length === 0) return `${quote(symbol)} is in one level only, and may be a slip.`;
    return `${quote(symbol)} may be ${listOf(pieces.length > 1 ? pieces : [...pieces, 'a kind of piece that classic Sokoban lacks'], 'or')}.`;
  });
  return titled('Unsure of these symbols. Lint fails on their levels unless the legend has them:', lines);
}

function isGuessed({ doubts }: LegendDraft): boolean {
  return [...doubts.values()].some((meanings: readonly number[]): boolean => meanings.length > 0);
}

function describeUnexplained(files: readonly SurveyedFile[]): string[] {
  const levels = sampleOf(files).filter(({ parsed }: SurveyedLevel): boolean => needsLegend(parsed));
  const paths = [...new Set(levels.map(pathOf))];
  const title = `Lint will fail on symbols or points that remain unexplained in ${someOf(paths)}, such as:`;
  return titled(
    title,
    levels.slice(0, 1).map(({ parsed }: SurveyedLevel): string => withoutAdvice(parsed.faults[0].message)),
  );
}

function describeOpenLevels(files: readonly SurveyedFile[]): string[] {
  const open = sampleOf(files).filter(
    ({ parsed: { board } }: SurveyedLevel): unknown => board && !board.edgeIsWall && factsOf(board).reachesEdge,
  );
  if (open.length === 0) return [];
  return [
    `The player can reach the grid's edge in ${count(open.length, 'level')}. If your game stops there, add "edgeIsWall": true to the legend.`,
  ];
}

function describePar({ name, kind, isSure }: ParProposal): string {
  const meaning = kind.endsWith('limit')
    ? `a ${kind.replace('-', ' ')} that some solution must meet`
    : `the fewest ${kind}`;
  return isSure
    ? `${quote(name)} is checked as ${meaning}.`
    : `${quote(name)} is not checked. If it is ${meaning}, add "pars": ${inline({ [name]: kind })} to ${CONFIG_FILE}.`;
}
