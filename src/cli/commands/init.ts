import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { isatty } from 'node:tty';
import type { Command } from 'commander';
import { CONFIG_FILE, loadConfig } from '../../config/config.ts';
import { UsageError } from '../../errors.ts';
import { EXPORT_ADVICE } from '../../formats/advice.ts';
import { readPack } from '../../formats/read.ts';
import { describePlan, textOfConfig } from '../../init/describe.ts';
import { SAMPLE_CONFIG } from '../../init/items-to-complete.ts';
import type { LegendDraft } from '../../init/legend/family-legend.ts';
import { type PlannedConfig, type PlannedReading, type PlanRequest, planConfig } from '../../init/plan.ts';
import { offersChoice } from '../../init/reading.ts';
import { safeText } from '../../safe-text.ts';
import { writeFile } from '../../write-file.ts';
import { examples } from '../flags.ts';
import { showStatus, writeOutput } from '../output.ts';

const PROGRESS_MILLISECONDS = 100;

export function define(command: Command): void {
  command
    .description(`Find a game's levels, work out their legend, and write ${CONFIG_FILE} for a bare "lint".`)
    .argument('[path...]', 'files, folders or globs that hold the levels (default: search the working folder)')
    .option('--encoding <name>', 'the text encoding, such as gbk (default: UTF-8, or what the file declares)')
    .addHelpText('after', examples({ init: 'search the whole project', 'init assets/maps': 'search one folder' }))
    .action(init);
}

async function init(paths: readonly string[], { encoding }: { readonly encoding?: string }): Promise<void> {
  if (paths.includes('-')) throw new UsageError('a config cannot list standard input. Name files or folders.');
  // The reader knows which encodings there are.
  readPack('', { encoding });
  const existing = existsSync(CONFIG_FILE) ? CONFIG_FILE : (await loadConfig()).file;
  const text = textOfConfig(await settledConfig({ paths, encoding, onProgress: progressOnTerminal() }));
  if (existing !== undefined && dirname(existing) === '.') {
    print(['These are the settings that were worked out:', ...text.split('\n')]);
    throw new UsageError(`${existing} holds settings already, and is left as it is. Copy into it what it lacks.`);
  }
  writeFile(CONFIG_FILE, text);
  if (existing !== undefined) print([`In this folder it takes the place of ${existing}.`]);
  print([`Wrote ${CONFIG_FILE}. Now run: sokoban-solve lint`]);
}

async function settledConfig(request: PlanRequest): Promise<PlannedConfig> {
  const plan = await planConfig(request);
  print(describePlan(plan));
  const { candidates = [] } = plan.readings.find(offersChoice) ?? {};
  const chosen = request.chosen ? undefined : await askForCandidate(candidates);
  if (chosen) return settledConfig({ ...request, chosen });
  if (plan.config) return plan.config;
  if (plan.readings.some(({ doubt }: PlannedReading): unknown => doubt))
    throw new UsageError('unsure how to read the levels, so no config was written. Complete the one above.');
  throw new UsageError(
    `found no level that can be read, so no config was written. If a file draws the levels, declare it in ${CONFIG_FILE} as ${SAMPLE_CONFIG}. If code builds them, or they are stored in some other way, have the game ${EXPORT_ADVICE}.`,
  );
}

function progressOnTerminal(): PlanRequest['onProgress'] {
  if (!isatty(2)) return undefined;
  let shownAt = performance.now();
  return (status: string): void => {
    if (performance.now() - shownAt < PROGRESS_MILLISECONDS) return;
    shownAt = performance.now();
    showStatus(status);
  };
}

async function askForCandidate(candidates: readonly LegendDraft[]): Promise<LegendDraft | undefined> {
  if (candidates.length === 0 || !isatty(0) || !isatty(1)) return undefined;
  const { createInterface } = await import('node:readline');
  writeOutput("Which candidate is your game's? Type its number, or just Enter for none: ");
  const lines = createInterface({ input: process.stdin, terminal: false });
  for await (const answer of lines) {
    lines.close();
    return candidates[Number(answer) - 1];
  }
  return undefined;
}

function print(lines: readonly string[]): void {
  writeOutput(lines.map((line: string): string => `${asText(line)}\n`).join(''));
}

/** GitHub takes a line for a command if it starts with `::`, as a file's name or a board's row may. */
function asText(line: string): string {
  return safeText(line).replace(/^(\s*)::/, '$1\\x3a:');
}
