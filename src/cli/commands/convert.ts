import { type Command, Option } from 'commander';
import { UsageError } from '../../errors.ts';
import { packOfFile, readInput } from '../../files/read-file.ts';
import { type Change, convertPack } from '../../formats/convert.ts';
import { DIALECT_NAMES } from '../../formats/dialects.ts';
import { writeFormatOfName } from '../../formats/format-table.ts';
import type { Legend, Pack, ReadOptions } from '../../formats/types.ts';
import { WRITE_FORMATS, type WriteFormat, type WriteOptions } from '../../formats/write.ts';
import { ConvertTarget } from '../../run/convert-target.ts';
import { writeFile } from '../../write-file.ts';
import { configOf, type OpenFlags, readOptionsOf } from '../config.ts';
import { explainConversion, say, textFor } from '../conversion-messages.ts';
import { EXIT } from '../exit.ts';
import { addConfigFlags, addReadFlags, examples } from '../flags.ts';
import { writeOutput } from '../output.ts';

interface ConvertFlags extends OpenFlags {
  readonly output?: string;
  readonly to?: string;
  readonly toDialect?: string;
  readonly runLengths?: boolean;
  readonly force?: boolean;
}

const DIALECTS = [...DIALECT_NAMES, 'legend'];

export function define(command: Command): void {
  command
    .description('Write a pack in another format or dialect, with its titles, notes, credits and solutions.')
    .argument('<file>', 'the pack; - for standard input')
    .argument('[output]', 'the file to write (default: standard output)')
    .option('-o, --output <file>', 'the same as the second argument')
    .addOption(
      new Option('--to <format>', "a format, or a dialect of plain text (default: by the output's extension)").choices([
        ...new Set([...WRITE_FORMATS, ...DIALECTS]),
      ]),
    )
    .addOption(
      new Option('--to-dialect <name>', "the symbols to write; legend is the config's (default: xsb)").choices(
        DIALECTS,
      ),
    )
    .option('--run-lengths', 'shorten boards and moves with run lengths, which SOK 0.20 has dropped')
    .option('--force', 'replace the output file if it exists');
  addConfigFlags(addReadFlags(command, { keepsOrder: true }))
    .addHelpText(
      'after',
      examples({
        'convert pack.slc pack.sok': "take the format from the output's name",
        'convert pack.xsb --level 3 --to o': "print one level in the first tutorial's symbols",
        'convert pack.xsb best.sok --level 9,2,5': 'make a pack of three levels, in that order',
        'convert pack.xsb levels.json --to-dialect legend': "write JSON in your game's own symbols or numbers",
      }),
    )
    .action(async (file: string, output: string | undefined, flags: ConvertFlags): Promise<void> => {
      if (output !== undefined && flags.output !== undefined) throw new UsageError('name the output file once');
      const target = output ?? flags.output;
      process.exitCode = await convert(file, target === '-' ? undefined : target, flags);
    });
}

async function convert(file: string, output: string | undefined, flags: ConvertFlags): Promise<number> {
  const target = new ConvertTarget(output);
  target.checkReplaceable(flags.force);
  const config = await configOf(flags);
  const reading = readOptionsOf(flags, config, file);
  const writing = writeOptions(output, flags, config.read.legend);
  const pack = await packToConvert(file, flags, reading, writing);
  target.checkNotRedirectedToSource(file, pack);
  const conversion = convertPack(pack, writing);
  explainConversion(file, conversion);
  const { text, changes } = conversion;
  if (text === undefined) {
    say('Nothing was written. Mend the file, or pick its sound levels with --level.');
    return EXIT.errors;
  }

  const isPartial = flags.level || changes.some((change: Change): boolean => change.isLoss);
  if (isPartial && target.isSource(file, pack, reading.encoding))
    throw new UsageError(`replacing ${output} with itself would lose some of it for good. Write to another file.`);
  if (writing.format === 'sok' && writing.runLengths)
    say(
      'note: Version 0.20 of the SOK format has dropped run lengths, so a program that follows it cannot read this pack.',
    );
  const written = textFor(target, file, text);
  if (output === undefined) writeOutput(written);
  else writeFile(output, written, { replace: flags.force });
  return EXIT.ok;
}

/** A pack that is to be put into the game's own symbols is not in them yet, unless the legend reads some board of it. */
async function packToConvert(
  file: string,
  { level }: ConvertFlags,
  reading: ReadOptions,
  writing: WriteOptions,
): Promise<Pack> {
  const bytes = await readInput(file);
  let pack = packOfFile(file, bytes, reading);
  if (typeof writing.dialect === 'object' && !hasBoard(pack)) {
    const plain = packOfFile(file, bytes, { ...reading, legend: undefined });
    if (hasBoard(plain)) pack = plain;
  }
  return level?.pickInOrderGiven(pack, file) ?? pack;
}

function hasBoard({ levels }: Pack): boolean {
  for (const { board } of levels) if (board) return true;
  return false;
}

function writeOptions(
  output: string | undefined,
  { to, toDialect, runLengths }: ConvertFlags,
  legend?: Legend,
): WriteOptions {
  const asFormat = (name: string | undefined): WriteFormat | undefined =>
    WRITE_FORMATS.find((format: WriteFormat): boolean => format === name);
  const name = toDialect ?? (asFormat(to) ? undefined : to);
  if (to && !asFormat(to) && name !== to)
    throw new UsageError(`--to ${to} and --to-dialect ${name} disagree. Keep one.`);
  if (name === 'legend' && !legend)
    throw new UsageError('there is no legend to write with. Put one in the config file.');
  const format = asFormat(to) ?? writeFormatOfName(output ?? '') ?? (name === undefined ? undefined : 'xsb');
  if (!format) throw new UsageError(`say what to write with --to, one of ${WRITE_FORMATS.join(', ')}`);
  return { format, dialect: name === 'legend' ? legend : name, runLengths };
}
