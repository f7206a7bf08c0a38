// Reads plain text alone. The readers of the other formats would add half again to the page.

import { INIT_ADVICE } from '../../formats/advice.ts';
import { textOfFile } from '../../formats/decode.ts';
import { type Dialect, dialectNamed, NAMED_ONLY_DIALECTS } from '../../formats/dialects.ts';
import { withoutOtherGames } from '../../formats/game-note.ts';
import { withoutRowBrackets } from '../../formats/text/bracketed-rows.ts';
import { readText } from '../../formats/text/read-text.ts';
import type { ReadFault } from '../../formats/types.ts';
import { type Draft, draftOf, MOST_DRAFTS } from '../draft.ts';
import type { OpenedText, WorkerJobs } from '../messages.ts';

const NO_LEVEL =
  'The text holds no level. Draw one with # wall, @ player, $ box and . goal. For SLC, JSON, Tiled or code, run "sokoban-solve editor FILE".';

/** Unlike `lint`, it also tries the dialects that must be named: the board is there for all to see. */
export function openText({ content, dialect }: WorkerJobs['read'][0]): OpenedText {
  const text = textOfFile(content);
  if (typeof text !== 'string') return { drafts: [], faults: [text.message] };
  if (dialect) return readIn(text, dialectNamed(dialect));
  const recognised = readIn(text, undefined);
  if (recognised.drafts.length > 0) return recognised;
  const others = NAMED_ONLY_DIALECTS.map((other: Dialect): OpenedText => readIn(text, other));
  return others.find(({ drafts }: OpenedText): boolean => drafts.length > 0) ?? recognised;
}

function readIn(text: string, dialect: Dialect | undefined): OpenedText {
  const pack = withoutOtherGames(readText(withoutRowBrackets(text), { dialect }));
  const drafts: Draft[] = [];
  const faults = pack.faults.map(describe);
  for (const level of pack.levels) {
    if (drafts.length === MOST_DRAFTS)
      return { drafts, faults: [`Only the first ${MOST_DRAFTS} levels were opened.`, ...faults] };
    const draft = draftOf(level);
    if (draft) drafts.push(draft);
    else faults.push(describe(level.faults[0]));
  }
  return { drafts, faults: drafts.length + faults.length === 0 ? [NO_LEVEL] : faults };
}

function describe({ line, column, message }: ReadFault): string {
  return `Line ${line}, column ${column}: ${message.replace(INIT_ADVICE, '')}`;
}
