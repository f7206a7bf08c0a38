import type { LevelDetails } from '../level-details.ts';
import { type decodeMoves, movesDecoder } from '../moves.ts';
import { keyedNote, noteOf } from '../notes.ts';
import type { PositionFinder } from '../positions.ts';
import type { Note, StoredMoves } from '../types.ts';
import type { JsonValue } from './json-value.ts';

const TITLE_KEYS = ['title', 'name', 'id'];

/** The title, notes and moves among an object's properties. Any other property becomes a `Key: value` note. */
export function readDetails(properties: readonly JsonValue[], finder: PositionFinder): LevelDetails {
  const details: LevelDetails = { notes: [], storedMoves: [] };
  const decode = movesDecoder();
  const title = titleAmong(properties);
  for (const property of properties) {
    const key = property.key?.toLowerCase();
    if (property === title) details.title = { text: property.content, ...finder.at(property.offset) };
    else if (key === 'label' && property.kind === 'string') details.label = property.content;
    else if (key === 'solution' && isListOfLetters(property)) {
      const letters = itemsOf(property).map((item: JsonValue): string => item.content);
      details.storedMoves.push({
        kind: 'solution',
        ...decode(letters.join('')),
        notes: [],
        ...finder.at(property.offset),
      });
    } else if (key === 'solution' || key === 'solutions') {
      for (const item of itemsOf(property)) {
        const moves = readMoves(item, finder, decode);
        if (moves) details.storedMoves.push(moves);
        else details.notes.push(...readNotes(item, finder, 'Solution data'));
      }
    } else for (const note of readNotes(property, finder)) details.notes.push(note);
  }
  return details;
}

/** Every property of an object around levels is a note of the pack. */
export function readPackNotes(properties: readonly JsonValue[], finder: PositionFinder): Note[] {
  const title = titleAmong(properties);
  return properties.flatMap((each: JsonValue): Note[] =>
    readNotes(each, finder, each === title ? 'Collection' : each.key),
  );
}

function titleAmong(properties: readonly JsonValue[]): JsonValue | undefined {
  return TITLE_KEYS.flatMap((key: string): JsonValue[] =>
    properties.filter((each: JsonValue): boolean => each.key?.toLowerCase() === key && isText(each)),
  )[0];
}

function isText(value: JsonValue): boolean {
  return value.isScalar && value.source !== 'null' && value.content !== '';
}

function isListOfLetters(value: JsonValue): boolean {
  const items = itemsOf(value);
  return (
    items.length > 1 &&
    items.every(({ kind, content }: JsonValue): boolean => kind === 'string' && content.length === 1)
  );
}

function itemsOf(value: JsonValue): JsonValue[] {
  return value.kind === 'array' ? [...value.children()] : [value];
}

function readNotes(property: JsonValue, finder: PositionFinder, key = property.key ?? ''): Note[] {
  const textOf = (value: JsonValue): string => (value.isScalar ? value.content : value.source.replace(/\n\s*/g, ' '));
  if (property.isScalar && !isText(property)) return [];
  if (key === 'notes') {
    return itemsOf(property).map((item: JsonValue): Note => noteOf(textOf(item), finder.at(item.offset)));
  }
  return [keyedNote(key.charAt(0).toUpperCase() + key.slice(1), textOf(property), finder.at(property.keyOffset))];
}

function readMoves(value: JsonValue, finder: PositionFinder, decode: typeof decodeMoves): StoredMoves | undefined {
  const properties = value.kind === 'object' ? [...value.children()] : [];
  const named = (key: string): JsonValue | undefined =>
    properties.find((each: JsonValue): boolean => each.key === key && each.kind === 'string');
  const [moves, title, kind] = [value.kind === 'string' ? value : named('moves'), named('title'), named('kind')];
  if (!moves?.content) return undefined;
  const notes = properties
    .filter((each: JsonValue): boolean => each !== moves && each !== title && each !== kind)
    .flatMap((each: JsonValue): Note[] => readNotes(each, finder));
  return {
    kind: kind?.content === 'saved-game' ? 'saved-game' : 'solution',
    title: title?.content,
    ...decode(moves.content),
    notes,
    ...finder.at(moves.offset + 1),
  };
}
