import type { LevelDetails } from '../level-details.ts';
import { type decodeMoves, hasDirectionWords, isDirectionWord, isNumberList, movesDecoder } from '../moves.ts';
import { keyedNote, noteOf } from '../notes.ts';
import type { PositionFinder } from '../positions.ts';
import type { Note, StoredMoves } from '../types.ts';
import type { Literal } from './literal.ts';

const TITLE_KEYS = ['title', 'name', 'levelname', 'level_name', 'id'];
const NULL = /^(?:null|nil|None|undefined)$/;

/** The title, notes and moves among an object's properties. Any other property becomes a `Key: value` note. */
export function readDetails(properties: readonly Literal[], finder: PositionFinder): LevelDetails {
  const details: LevelDetails = { notes: [], storedMoves: [] };
  const decode = movesDecoder();
  const title = titleAmong(properties);
  for (const property of properties) {
    const key = property.key?.toLowerCase();
    if (property === title) details.title = { text: property.content, ...finder.at(property.offset) };
    else if (key === 'label' && property.kind === 'string') details.label = property.content;
    else if (key === 'solution' && property.kind === 'array' && isNumberList(property.source)) {
      // Games number their directions in many ways, so it is only a note. `verify` takes it for gym-sokoban's.
      details.notes.push(...readNotes(property, finder));
    } else if (key === 'solution' && isListOfMoves(property)) {
      const letters = itemsOf(property).map((item: Literal): string => item.content);
      details.storedMoves.push({
        kind: 'solution',
        ...decode(letters.join(letters.some(hasDirectionWords) ? ' ' : '')),
        notes: [],
        ...finder.at(property.offset),
      });
    } else if (key === 'solution' || key === 'solutions') {
      // An empty one may be a game's placeholder, so it is only a note. `verify` gives it a record.
      const empty = (at: Literal): unknown => details.notes.push(keyedNote('Solution', '', finder.at(at.offset)));
      if (key === 'solution' && itemsOf(property).length === 0) empty(property);
      for (const item of itemsOf(property)) {
        const moves = readMoves(item, finder, decode);
        if (moves) details.storedMoves.push(moves);
        else if (item.kind === 'string') empty(item);
        else details.notes.push(...readNotes(item, finder, 'Solution data'));
      }
    } else for (const note of readNotes(property, finder)) details.notes.push(note);
  }
  return details;
}

/** Every property of an object around levels is a note of the pack. */
export function readPackNotes(properties: readonly Literal[], finder: PositionFinder): Note[] {
  const title = titleAmong(properties);
  return properties.flatMap((each: Literal): Note[] =>
    readNotes(each, finder, each === title ? 'Collection' : each.key),
  );
}

export function titleAmong(properties: readonly Literal[]): Literal | undefined {
  return TITLE_KEYS.flatMap((key: string): Literal[] =>
    properties.filter((each: Literal): boolean => each.key?.toLowerCase() === key && isText(each)),
  )[0];
}

function isText(value: Literal): boolean {
  return value.isScalar && value.content !== '' && !(value.kind === 'word' && NULL.test(value.content));
}

function isListOfMoves(value: Literal): boolean {
  const items = itemsOf(value);
  const texts = items.map(({ content }: Literal): string => content);
  if (items.length < 2 || items.some(({ kind }: Literal): boolean => kind !== 'string')) return false;
  // Beside a direction word, any other item is a slip in the same solution.
  return texts.every((text: string): boolean => text.length === 1) || texts.some(isDirectionWord);
}

function itemsOf(value: Literal): Literal[] {
  return value.kind === 'array' ? [...value.children()] : [value];
}

function readNotes(property: Literal, finder: PositionFinder, key = property.key ?? 'Value'): Note[] {
  const textOf = (value: Literal): string => (value.isScalar ? value.content : value.source.replace(/\n\s*/g, ' '));
  if (property.isScalar && !isText(property)) return [];
  if (key === 'notes') {
    return itemsOf(property).map((item: Literal): Note => noteOf(textOf(item), finder.at(item.offset)));
  }
  return [keyedNote(key.charAt(0).toUpperCase() + key.slice(1), textOf(property), finder.at(property.keyOffset))];
}

function readMoves(value: Literal, finder: PositionFinder, decode: typeof decodeMoves): StoredMoves | undefined {
  const properties = value.kind === 'object' ? [...value.children()] : [];
  const named = (key: string): Literal | undefined =>
    properties.find((each: Literal): boolean => each.key === key && each.kind === 'string');
  const [moves, title, kind] = [value.kind === 'string' ? value : named('moves'), named('title'), named('kind')];
  if (!moves?.content) return undefined;
  const notes = properties
    .filter((each: Literal): boolean => each !== moves && each !== title && each !== kind)
    .flatMap((each: Literal): Note[] => readNotes(each, finder));
  return {
    kind: kind?.content === 'saved-game' ? 'saved-game' : 'solution',
    title: title?.content,
    ...decode(moves.content),
    notes,
    ...finder.at(moves.offsetAt(0)),
  };
}
