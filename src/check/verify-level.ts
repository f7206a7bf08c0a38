import type { Grade } from '../adviser/grade.ts';
import { checkCertificate } from '../certificate/check.ts';
import type { Amount } from '../certificate/format.ts';
import { drawRows } from '../formats/draw.ts';
import type { DecodedMoves } from '../formats/moves.ts';
import { locate } from '../formats/positions.ts';
import type { ParsedLevel, SourcePosition, StoredMoves } from '../formats/types.ts';
import { type BlockedMoves, letterOfKey, type Verification, verifyMoves } from '../formats/verify.ts';
import type { Level } from '../game/level.ts';
import { KEY_LAYOUTS, type KeyLayout } from '../game/lurd.ts';
import { count, DIRECTION_NAMES, listOf, quote } from '../wording.ts';
import { checkData } from './check-data.ts';
import type { Grader } from './grader.ts';
import type { Problem } from './record.ts';
import type { CheckSettings } from './settings.ts';

/** A line of `verify --format jsonl`. It is positioned at the stored moves, where the player stopped, or at the level. */
export interface VerifyRecord
  extends SourcePosition,
    Partial<Omit<Verification, 'status' | 'position' | 'skippedMoves'>>,
    Grade {
  readonly file: string;
  readonly level: number | null;
  readonly title: string;
  readonly status: Verification['status'] | 'proved' | 'unproved' | 'invalid';
  readonly ok: boolean;
  readonly message: string;
  /** How many moves did nothing, if any did. */
  readonly skipped?: number;
  /** The board where play stopped, unless it is won. */
  readonly board?: readonly string[];
  /** The pushes that a certificate has proved necessary. */
  readonly lowerBound?: Amount;
}

export interface GivenMoves {
  readonly moves: DecodedMoves;
  readonly layout: KeyLayout;
}

export interface GivenProof {
  /** JSON text. */
  readonly certificate: string;
}

export interface VerifyOptions {
  readonly given?: GivenMoves | GivenProof;
  readonly blockedMoves?: BlockedMoves;
  readonly grader?: Grader;
}

/** Checks the given moves or certificate on a level, or else the moves that are stored with it. */
export function verifyLevel(
  file: string,
  parsed: ParsedLevel,
  settings: CheckSettings,
  { given, blockedMoves, grader }: VerifyOptions = {},
): VerifyRecord[] {
  const head = { file, level: parsed.number, title: parsed.title };
  const { level, problems } = checkData(parsed, settings);
  if (!level) {
    const { line, column, message } =
      problems.find((each: Problem): boolean => each.severity === 'error') ?? problems[0];
    return [{ ...head, status: 'invalid', ok: false, message, line, column }];
  }
  if (given && 'certificate' in given)
    return [{ ...head, ...verifyProof(level, given), line: parsed.line, column: parsed.column }];
  const recordOf = ({ moves, layout }: GivenMoves, stored?: StoredMoves): VerifyRecord => {
    const verification = verifyMoves(level, moves, layout, blockedMoves);
    const { position, skippedMoves, ...facts } = verification;
    const { line, column } = stored ?? locate(parsed, position.player);
    const isSavedGame = stored?.kind === 'saved-game';
    const ok =
      facts.status === 'won' || (isSavedGame && (facts.status === 'unfinished' || facts.status === 'unsupported'));
    const board = facts.status === 'won' ? undefined : drawRows(position, parsed.dialect);
    const outcome = describe(verification, moves.actions ? 'actions' : layout, isSavedGame ? 'saved game' : 'solution');
    const grade = grader?.grade(level, verification);
    const message = grader && grade ? `${outcome} ${grader.describe(grade)}` : outcome;
    return { ...head, ...facts, skipped: skippedMoves.length || undefined, ...grade, ok, message, line, column, board };
  };
  if (given) return [recordOf(given)];
  return parsed.storedMoves.map((moves: StoredMoves): VerifyRecord => recordOf({ moves, layout: 'lurd' }, moves));
}

function verifyProof(
  level: Level,
  { certificate }: GivenProof,
): Pick<VerifyRecord, 'status' | 'ok' | 'lowerBound' | 'message'> {
  const verdict = checkCertificate(level, certificate);
  if (!verdict.ok) return { status: 'unproved', ok: false, message: `The certificate is refused: ${verdict.fault}.` };
  const lowerBound = verdict.lowerBound === Infinity ? 'infinite' : verdict.lowerBound;
  const claim =
    lowerBound === 'infinite' ? 'there is no solution' : `a solution needs at least ${count(lowerBound, 'push')}`;
  return { status: 'proved', ok: true, lowerBound, message: `The certificate proves that ${claim}.` };
}

function describe(
  { status, pushes, moves, skippedMoves, boxesOffGoal, badMove, fault }: Verification,
  layout: KeyLayout | 'actions',
  what: string,
): string {
  const idle = skippedMoves.length > 0 ? ` (and ${skippedMoves.length} that did nothing)` : '';
  const counts = `${count(pushes, 'push')} and ${count(moves, 'move')}${idle}`;
  if (status === 'won') return `The ${what} wins in ${counts}.`;
  if (status === 'unfinished')
    return `The ${what} ends after ${counts}, with ${count(boxesOffGoal, 'box')} not on a goal.`;
  if (status === 'unreadable') return `The ${what} cannot be read. ${fault}`;
  if (!badMove) return `The ${what} is for reverse play or for several players, which cannot be checked.`;
  const start = `Move ${badMove.move}, ${quote(badMove.letter)},`;
  if (layout !== 'actions' && badMove.reason === 'not-a-move') {
    const hint =
      layout === 'lurd' && /[wasz]/i.test(badMove.letter) ? ' For key presses, pass --keys wasd or wasz.' : '';
    return `${start} is not one of ${listOf([...KEY_LAYOUTS[layout]])}.${hint}`;
  }
  const direction = DIRECTION_NAMES['lurd'.indexOf(letterOfKey(badMove.letter, layout))];
  const box = layout === 'actions' ? 'a box that it cannot push' : 'a box that is blocked';
  return `${start} goes ${direction} into ${badMove.reason === 'wall' ? 'a wall' : box}.`;
}
