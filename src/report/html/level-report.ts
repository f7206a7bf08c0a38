import { BoardAnalysis } from '../../board/analysis.ts';
import { boardOf } from '../../board/board.ts';
import type { Problem, Suggestion } from '../../check/record.ts';
import type { ParsedBoard } from '../../formats/types.ts';
import type { CheckedLevel } from '../../run/checked-level.ts';
import { isIncomplete, type Summary } from '../../run/summary.ts';
import { deadSquaresOn } from '../../solver/analyse.ts';
import type { SolutionCounts } from '../analysis/measures.ts';
import { measuresOf } from '../analysis/pack-measures.ts';
import { countsOf } from '../analysis/solution-counts.ts';
import type { ReportContext, Reporter } from '../reporter.ts';
import { describeCounts, describeSummary, escapeMarkup, hasOwnTitle } from '../wording.ts';
import { script, style } from './assets.ts';
import { DOCUMENT_END, documentStart, jsonInPage } from './document.ts';
import { layout } from './layout.ts';
import { type EditData, type LevelData, type ProblemData, packBoard } from './report-data.ts';

/** The HTML report of `solve` and `lint`: one file that works offline. */
export function htmlReporter(context: ReportContext): Reporter {
  const data = `<script type="application/jsonl" id="levels" data-minimize="${escapeMarkup(context.minimize)}">\n`;
  return {
    head: documentStart('Sokoban report', { style, script }) + layout() + data,
    entry: (entry: CheckedLevel): string => `${jsonInPage(levelData(entry, context))}\n`,
    foot(summary: Summary): string {
      const words = escapeMarkup(describeOmissions(summary, context).join(' '));
      const notice = words && `<p id="incomplete" class="panel"><b>This report leaves levels out.</b> ${words}</p>\n`;
      return `</script>\n${notice}<script>${script}</script>\n${DOCUMENT_END}`;
    },
  };
}

/** A sentence for each reason why some of the files' levels have no verdict here. */
function describeOmissions(summary: Summary, context: ReportContext): string[] {
  const { shard, isSelection } = context;
  const sentences = isIncomplete(summary) || summary.stoppedBy ? describeSummary(summary, context) : [];
  if (isSelection) sentences.push('It has only the levels that --level names.');
  if (shard && shard.count > 1)
    sentences.push(`It is shard ${shard.index} of ${shard.count}; "sokoban-solve merge" joins the shards' records.`);
  return sentences;
}

function levelData(entry: CheckedLevel, { minimize }: ReportContext): LevelData {
  const { record, parsed } = entry;
  const { file, level, status, solution, keys, lowerBound, optimal, seconds } = record;
  const board = parsed?.board;
  const { deadSquares, counts } = board && status !== 'invalid' ? analysed(board, solution) : {};
  return {
    file,
    level,
    status,
    solution,
    keys,
    lowerBound,
    optimal,
    seconds,
    ...measuresOf(record, counts),
    title: hasOwnTitle(record) ? record.title : undefined,
    result: describeCounts(record, minimize),
    problems: record.problems.map(
      (problem: Problem): ProblemData =>
        board && problem.squares ? problem : { ...problem, excerpt: entry.excerpt(problem) },
    ),
    edits: record.suggestions?.map(({ message, squares }: Suggestion): EditData => ({ message, squares })),
    board: board && packBoard(board, deadSquares),
  };
}

function analysed(
  { width, height, squares, players }: ParsedBoard,
  solution?: string,
): { readonly deadSquares: number[]; readonly counts?: SolutionCounts } {
  const level = { width, height, squares, player: players[0] };
  const board = boardOf(level);
  const analysis = new BoardAnalysis(board);
  const counts = solution === undefined ? undefined : countsOf(level, solution, analysis);
  return { deadSquares: deadSquaresOn(board, analysis), counts };
}
