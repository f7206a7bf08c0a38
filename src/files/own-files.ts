import { type BigIntStats, fstatSync, statSync } from 'node:fs';
import { decodeText } from '../formats/decode.ts';
import { reading } from './read-file.ts';

const SAMPLE_BYTES = 4096;
/** How each of our outputs starts. Most quote boards, which are not to be checked again. */
const REPORT_STARTS = [
  /^(?:\{"records":\[\n)?\{"file":".*?","level":(?:\d+|null),"title":".*?","status":/,
  /^\{\s*"benchFormat":/,
  /^\{\s*"format":\s*"sokoban-solve certificate"/,
  /^\{"\$schema":.{0,200}"driver":\{"name":"sokoban-solve"/,
  /^<\?xml.*\n<testsuites name="sokoban-solve">/,
  /^<!doctype html>\n(?:<.*\n){1,9}<title>Sokoban (?:report|benchmark)<\/title>\n<style>/,
  /^::(?:error|warning) file=/,
  // The text reports of lint, of solve for a pack and for one level, and of analyze.
  /^.+:\d+:\d+: (?:error|warning): .* \[[a-z-]+\]\n/,
  /^.+\n {4}[\d-] {2}(?:solvable|unsolvable|unknown|invalid) /,
  /^(?:Solvable|Unsolvable|Unknown|Invalid)\b.*\n(?:.*\n){0,2}.+, (?:level \d.*|no level), [\d.]+ s\n/,
  /^.+, level \d.*\n\n {2}Dead squares: /,
];

/** Whether these first bytes of a file are those of records, a report or a certificate that we wrote. */
export function isReport(head: Uint8Array): boolean {
  // PowerShell saves a redirected output as UTF-16, with its own line ends.
  const start = decodeText(head.subarray(0, SAMPLE_BYTES)).replaceAll('\r', '');
  return REPORT_STARTS.some((pattern: RegExp): boolean => pattern.test(start));
}

/** `lint . > out.txt` meets its own report, empty or half written. */
export function isOutputOfThisRun(file: string): boolean {
  const { dev, ino } = reading(file, (): BigIntStats => statSync(file, { bigint: true }));
  return [1, 2].some((descriptor: number): boolean => {
    const output = fstatSync(descriptor, { bigint: true });
    return output.isFile() && output.dev === dev && output.ino === ino;
  });
}
