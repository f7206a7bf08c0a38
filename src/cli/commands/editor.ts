import { parse } from 'node:path';
import type { Command } from 'commander';
import { type Draft, draftOf, type EditorData, MOST_DRAFTS } from '../../editor/draft.ts';
import { editorPage } from '../../editor/editor-page.ts';
import { UsageError } from '../../errors.ts';
import { STANDARD_INPUT } from '../../files/read-file.ts';
import type { ReadFault } from '../../formats/types.ts';
import { placeOf } from '../../wording.ts';
import { configOf, type OpenFlags, openPack, solveSettingsOf } from '../config.ts';
import { addConfigFlags, addReadFlags, examples, type RunFlags, ruleOption } from '../flags.ts';
import { printError, writeOutput } from '../output.ts';

type EditorFlags = OpenFlags & Pick<RunFlags, 'rule'>;

export function define(command: Command): void {
  addReadFlags(command)
    .description('Print a page to draw, check and play levels in. It is one file, and needs no server and no network.')
    .argument('[file]', 'a level or a pack to open with; - for standard input')
    .addOption(ruleOption());
  addConfigFlags(command)
    .addHelpText(
      'after',
      examples({
        'editor > editor.html': 'a page to open in a browser',
        'editor pack.xsb --level 1-10 > editor.html': 'one that opens with ten levels of a pack',
      }),
    )
    .action(async (file: string | undefined, flags: EditorFlags): Promise<void> => {
      if (process.stdout.isTTY) throw new UsageError('editor prints a web page. Send it to a file: add > editor.html');
      const { rules } = solveSettingsOf(flags, await configOf(flags));
      writeOutput(editorPage({ rules, ...(file === undefined ? { drafts: [] } : await contentOf(file, flags)) }));
    });
}

async function contentOf(file: string, flags: EditorFlags): Promise<Pick<EditorData, 'drafts' | 'name'>> {
  const { pack } = await openPack(file, flags);
  const describe = (fault: ReadFault): string => `${file}:${placeOf(fault)}: ${fault.message}`;
  const faults = pack.faults.map(describe);
  const drafts: Draft[] = [];
  for (const level of pack.levels) {
    const draft = draftOf(level);
    if (!draft) faults.push(`${describe(level.faults[0])} Level ${level.number} is left out.`);
    else if (drafts.push(draft) > MOST_DRAFTS)
      throw new UsageError(`the page holds at most ${MOST_DRAFTS} levels. Pick some of ${file} with --level.`);
  }
  if (drafts.length === 0) throw new UsageError(faults[0]);
  for (const fault of faults) printError(fault, 'warning');
  return { drafts, name: file === STANDARD_INPUT ? undefined : parse(file).name };
}
