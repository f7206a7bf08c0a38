import { type Command, Option } from 'commander';
import type { GivenMoves } from '../../../check/verify-level.ts';
import { UsageError } from '../../../errors.ts';
import { readInput, STANDARD_INPUT } from '../../../files/read-file.ts';
import { decodeText } from '../../../formats/decode.ts';
import { decodeTypedMoves, hasDirectionWords, hasTag } from '../../../formats/moves.ts';
import type { KeyLayout } from '../../../game/lurd.ts';
import type { OpenFlags } from '../../config.ts';
import { addConfigFlags, addReadFlags, keysOption, ruleOption } from '../../flags.ts';

export interface MovesFlags extends OpenFlags {
  readonly movesFile?: string;
  readonly keys: KeyLayout;
  readonly rule?: readonly string[];
  readonly format: 'text' | 'json' | 'jsonl';
}

/** What `verify` and `optimize` both take: a file of levels, and perhaps moves for one of them. */
export function addMovesArguments(command: Command): Command {
  const format = new Option('-f, --format <name>', 'the form of the output').choices(['text', 'json', 'jsonl']);
  command
    .argument('<file>', 'the level or pack; - for standard input')
    .argument('[moves...]', 'LURD in either case, or a list such as Right, Up; - for standard input')
    .option('--moves-file <file>', 'read the moves from a file')
    .addOption(keysOption('the letters that the moves are in').default('lurd'))
    .addOption(format.default('text'))
    .addOption(ruleOption());
  return addConfigFlags(addReadFlags(command));
}

export async function givenMoves(
  file: string,
  words: readonly string[],
  flags: MovesFlags,
): Promise<GivenMoves | undefined> {
  if (words.length > 0 && flags.movesFile !== undefined)
    throw new UsageError('give the moves or --moves-file, not both');
  const namesFile =
    words.length === 1 && (words[0] === STANDARD_INPUT || (/\.\w|[/\\]/.test(words[0]) && !hasTag(words[0])));
  const source = namesFile ? words[0] : flags.movesFile;
  if (source === undefined) return words.length > 0 ? typedMoves(words.join(' '), flags.keys) : undefined;
  if (source === STANDARD_INPUT && file === source)
    throw new UsageError('only one of the level and the moves can be -');
  return typedMoves(decodeText(await readInput(source)), flags.keys);
}

function typedMoves(text: string, keys: KeyLayout): GivenMoves {
  return { moves: decodeTypedMoves(text), layout: hasDirectionWords(text) ? 'lurd' : keys };
}
