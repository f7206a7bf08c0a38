/** A line that is a list of three or more numbers, as it was pasted from a program: `{ 1, 1, 1 },`. */
const BRACKETED_ROW =
  /^( {0,99}[[{]{1,3})((?: {0,9}\d{1,3},){2,250} {0,9}\d{1,3})(,? {0,9}[\]}]{1,3}[,;]?)(?= {0,99}$)/gm;

/** Spaces take the place of the brackets around such rows, so that all else keeps its position. */
export function withoutRowBrackets(text: string): string {
  return text.replace(
    BRACKETED_ROW,
    (_: string, before: string, cells: string, after: string): string =>
      ' '.repeat(before.length) + cells + ' '.repeat(after.length),
  );
}
