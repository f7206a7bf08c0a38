import { type Command, Option } from 'commander';
import { expandPaths } from '../../files/inputs.ts';
import { analysisJson } from '../../report/analysis/json.ts';
import { analysisSvg } from '../../report/analysis/svg.ts';
import { analysisText } from '../../report/analysis/text.ts';
import { configOf, openInputs, solveSettingsOf } from '../config.ts';
import { addConfigFlags, addReadFlags, addSearchFlags, examples, type RunFlags, ruleOption } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { reportRun } from '../run/report-run.ts';

const REPORTERS = { text: analysisText, json: analysisJson, svg: analysisSvg };

interface AnalyzeFlags extends Omit<RunFlags, 'format'> {
  readonly format: keyof typeof REPORTERS;
}

export function define(command: Command): void {
  command
    .description("Show each level's dead squares and the counts of its solution, and their curve across a pack.")
    .argument('<path...>', 'files, folders or globs; - for standard input')
    .addOption(
      new Option('-f, --format <name>', 'the report on standard output')
        .choices(Object.keys(REPORTERS))
        .default('text'),
    );
  addReadFlags(command.optionsGroup('Reading:')).addOption(ruleOption());
  addConfigFlags(command);
  addSearchFlags(command.optionsGroup('Search:'))
    .addHelpText(
      'after',
      examples({
        'analyze level.txt': 'the board with its dead squares, and its figures',
        'analyze pack.xsb --level 1-6 --format svg > pack.svg': 'six levels as a picture',
      }),
    )
    .action(analyze);
}

async function analyze(paths: readonly string[], { format, ...rest }: AnalyzeFlags): Promise<void> {
  const flags: RunFlags = { ...rest, format: 'text' };
  const config = await configOf(flags);
  const settings = solveSettingsOf(flags, config);
  const inputs = await expandPaths(paths, { ignore: config.ignore });
  const source = await openInputs(inputs, flags, config);
  const run = { command: 'solve', source, settings, flags, reporter: REPORTERS[format] } as const;
  process.exitCode = await interruptible((signal: AbortSignal): Promise<number> => reportRun(run, signal));
}
