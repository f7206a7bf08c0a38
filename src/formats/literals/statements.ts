// Statements of one block of source code that belong to one level.
import type { Alphabet } from '../alphabet.ts';
import { likenessOf } from '../classifier/classify.ts';
import { Likeness } from '../classifier/likeness.ts';
import type { Literal } from './literal.ts';

/** Variables with one number in their names, such as `map2` and `boxes2`, until one of them is assigned again. */
export function variableGroups(statements: readonly Literal[]): Literal[][] {
  const groups: Map<string, Literal>[] = [];
  const latest = new Map<string, Map<string, Literal>>();
  for (const statement of statements) {
    const { key } = statement;
    if (key === undefined || statement.kind === 'code') continue;
    const number = key.replace(/\D/g, '');
    let group = latest.get(number);
    if (!group || (group.has(key) && !statement.isScalar)) {
      group = new Map();
      groups.push(group);
      latest.set(number, group);
    }
    if (!group.has(key)) group.set(key, statement);
  }
  return groups.map((group: Map<string, Literal>): Literal[] => [...group.values()]);
}

/** A list with an unnamed list after it, as in Python's `return terrain, pieces`. */
export function listPairs(statements: readonly Literal[]): Literal[][] {
  const isList = (statement?: Literal): boolean => statement?.kind === 'array' && statement.callee === undefined;
  return statements.flatMap((second: Literal, index: number): Literal[][] =>
    second.key === undefined && isList(second) && isList(statements[index - 1])
      ? [[statements[index - 1], second]]
      : [],
  );
}

/** Runs of statements such as `rows.add("#####")` or `map[1] = "#@$.#"` whose strings together draw a board. */
export function findRowStatements(statements: readonly Literal[], alphabet: Alphabet): Literal[][] {
  const runs: Literal[][] = [[]];
  for (const statement of statements) {
    if (rowOf(statement) !== undefined) runs[runs.length - 1].push(statement);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  const drawsBoard = (run: readonly Literal[]): boolean =>
    likenessOf(
      run.map((each: Literal): string => rowOf(each) ?? ''),
      alphabet,
    ) === Likeness.plain;
  return runs.filter((run: readonly Literal[]): boolean => run.length > 2 && drawsBoard(run));
}

/** The one string of a statement, if it is one line with no word in it. */
function rowOf(statement: Literal): string | undefined {
  const values = statement.kind === 'array' ? statement.firstChildren(4) : [statement];
  const strings = values.filter(({ kind }: Literal): boolean => kind === 'string');
  const row = strings.length === 1 ? strings[0].content.slice(0, 300).replace(/\n$/, '') : '';
  return row.length > 2 && !/\n|[A-Z][a-z]{2}/.test(row) ? row : undefined;
}
