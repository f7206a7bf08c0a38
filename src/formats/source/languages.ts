// What the lexer needs to know about each language. All of its patterns are sticky, but for `telltale`.
import { extensionOf } from '../extensions.ts';
import type { ReadOptions } from '../types.ts';

/** One way to write a string. */
export interface StringForm {
  readonly open: RegExp;
  /** `$1` stands for the first group of `open`. */
  readonly close: string;
  /** `doubled`: two quotes mean one. `kept`: a backslash stays, but hides the quote after it. Default: `backslash`. */
  readonly escapes?: 'backslash' | 'doubled' | 'kept' | 'none';
  readonly isMultiline?: boolean;
  /** An interpolation. One that matches only `${` goes on to its closing brace, as code. */
  readonly interpolation?: RegExp;
  /** The language takes an indent off each line: all that they share, or no more than that of the closing quote. */
  readonly margin?: 'shared' | 'to-closing-quote';
}

/** How a language departs from `\n`, `\x23`, `\u0023`, octal `\43`, and `\$` for `$`. */
interface EscapeRules {
  readonly named?: Readonly<Record<string, string>>;
  /** After this escape, all white space is skipped. */
  readonly skipsWhiteSpace?: string;
  readonly areDecimal?: boolean;
  /** `\x` takes more than two digits. */
  readonly hexRunsOn?: boolean;
  /** Before a character that needs no escape. */
  readonly keepBackslash?: boolean;
}

export interface Language {
  readonly name: LanguageName;
  /** Tells the language of a text that has no file name. */
  readonly telltale?: RegExp;
  /** A comment to the end of the line. */
  readonly lineComment: RegExp;
  readonly blockComment?: { readonly open: RegExp; readonly close: string; readonly nests?: boolean };
  /** The first form that matches is taken. */
  readonly strings: readonly StringForm[];
  readonly escapes?: EscapeRules;
  /** The start of something that the lexer does not know, and that may hide or fake a quote or a comment. */
  readonly unknownSyntax?: RegExp;
  /** The operator that joins strings. Default: `+`. */
  readonly join?: string;
  /** The operator that spreads a list into another, if it is not `...`. */
  readonly spread?: string;
  readonly joinsAdjacentStrings?: boolean;
  readonly hasRegexLiterals?: boolean;
  readonly hasJsx?: boolean;
  /** `010` is 8. */
  readonly hasOctalNumbers?: boolean;
  readonly hasPreprocessor?: boolean;
  /** Rust's `#[…]`. */
  readonly hasAttributes?: boolean;
  /** A backslash joins two lines wherever it stands, even in a comment. */
  readonly continuesLines?: boolean;
  /** An array that is given too few items is filled up with zeros. */
  readonly fillsArrays?: boolean;
  /** `a, b = 0, 1` assigns both names. */
  readonly assignsSeveral?: boolean;
  /** Outside brackets every line is a statement, and a string that is a whole statement is documentation. */
  readonly hasLineStatements?: boolean;
  /** The index of a list's first item. Default: 0. */
  readonly firstIndex?: number;
}

/** Pages whose `<script>` elements are read as JavaScript. */
const PAGE_EXTENSIONS = ['.html', '.htm', '.vue', '.svelte'];

const EXTENSIONS = {
  c: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx', '.inc', '.inl', '.ino', '.m', '.mm'],
  csharp: ['.cs'],
  dart: ['.dart'],
  go: ['.go'],
  java: ['.java', '.pde'],
  javascript: ['.js', '.mjs', '.cjs', '.jsx', '.tsx', '.html', '.htm'],
  kotlin: ['.kt', '.kts', '.scala'],
  lua: ['.lua', '.luau'],
  php: ['.php'],
  python: ['.py', '.pyw', '.gd'],
  ruby: ['.rb'],
  rust: ['.rs'],
  swift: ['.swift'],
  typescript: ['.ts', '.mts', '.cts', '.hx', '.vue', '.svelte'],
};

type LanguageName = keyof typeof EXTENSIONS;

/** The values of `format` that are source code. */
export const LANGUAGE_NAMES: readonly string[] = [...Object.keys(EXTENSIONS), 'html'];
export const SOURCE_EXTENSIONS: readonly string[] = Object.values(EXTENSIONS).flat();

let table: readonly Language[] | undefined;

export function isPage({ format, fileName = '' }: ReadOptions): boolean {
  return format === undefined ? PAGE_EXTENSIONS.includes(extensionOf(fileName)) : format === 'html';
}

/** By `format`, or else the file's extension, or else its text. Python's rules suit code that shows no sign of any. */
export function languageOf({ format, fileName = '' }: ReadOptions, text: string): Language {
  table ??= buildTable();
  const extension = format === 'html' ? '.html' : extensionOf(fileName);
  const start = text.slice(0, 4096);
  return (
    table.find(({ name }: Language): boolean => name === format) ??
    table.find(({ name }: Language): boolean => EXTENSIONS[name].includes(extension)) ??
    table.find(({ telltale }: Language): boolean => telltale?.test(start) ?? false) ??
    table[table.length - 1]
  );
}

/** Built on first use, to keep it out of the start-up of a run on plain levels. */
function buildTable(): Language[] {
  const cComments = { lineComment: /\/\/.*/y, blockComment: { open: /\/\*/y, close: '*/' } };
  const nestedComments = { ...cComments, blockComment: { ...cComments.blockComment, nests: true } };
  const quoted: StringForm = { open: /(["'])/y, close: '$1' };
  const doubleQuoted: StringForm = { open: /"/y, close: '"' };
  // Rust's lifetimes and Scala's symbols open with the same quote.
  const character: StringForm = { open: /(?:u8|[bLuU])?'(?=\\|[^']{1,2}')/y, close: "'" };
  const tripleQuoted: StringForm = { open: /"""/y, close: '"""', isMultiline: true };
  const dedented = { isMultiline: true, margin: 'to-closing-quote' } as const;
  const braces = /(?<!\{)\{[^{}\n]{1,200}\}/y;
  const dollar = /\$(?:\{[^}\n]{0,200}\}|[A-Za-z_]\w*)/y;
  const swiftCall = /\\\([^)\n]{0,200}\)/y;
  // Ruby also puts a variable in the place of `#@name`, `#$name` and `#$.`, with no braces.
  const inRuby = /#(?:\{[^}\n]{0,200}\}|(?:@@?|\$)[A-Za-z_]\w*|\$[.$*@+])/y;
  const template: StringForm = { open: /`/y, close: '`', isMultiline: true, interpolation: /\$\{/y };
  const script = {
    ...cComments,
    strings: [{ ...template, open: /String\.raw`/y, escapes: 'kept' }, template, quoted],
    hasRegexLiterals: true,
    hasOctalNumbers: true,
  } as const;
  return [
    {
      name: 'c',
      telltale: /^#\s*(?:include|define|pragma)\b|\bchar\b[^=\n]{1,80}=/m,
      ...cComments,
      strings: [
        { open: /(?:u8|[LuU])?R"([^\s()\\]{0,16})\(/y, close: ')$1"', escapes: 'none', isMultiline: true },
        { open: /(?:u8|[LuU@])?"/y, close: '"' },
        character,
      ],
      escapes: { hexRunsOn: true },
      joinsAdjacentStrings: true,
      hasOctalNumbers: true,
      hasPreprocessor: true,
      continuesLines: true,
      fillsArrays: true,
    },
    {
      name: 'csharp',
      telltale: /^using [\w.]+;|\bstring(?:\[\])* \w+ =/m,
      ...cComments,
      strings: [
        { open: /\${1,9}("{3,9})/y, close: '$1', escapes: 'none', ...dedented, interpolation: braces },
        { open: /("{3,9})/y, close: '$1', escapes: 'none', ...dedented },
        { open: /(?:\$@|@\$)"/y, close: '"', escapes: 'doubled', isMultiline: true, interpolation: braces },
        { open: /@"/y, close: '"', escapes: 'doubled', isMultiline: true },
        { open: /\$"/y, close: '"', interpolation: braces },
        doubleQuoted,
        character,
      ],
      escapes: { hexRunsOn: true },
      hasPreprocessor: true,
    },
    {
      name: 'rust',
      telltale: /\bvec!|&(?:'static )?str\b|^(?:pub )?fn /m,
      ...nestedComments,
      strings: [
        { open: /b?r(#{0,255})"/y, close: '"$1', escapes: 'none', isMultiline: true },
        { open: /b?"/y, close: '"', isMultiline: true },
        character,
      ],
      escapes: { skipsWhiteSpace: '\n' },
      hasAttributes: true,
    },
    {
      name: 'go',
      telltale: /^package \w+$|\[\](?:string|int)\{/m,
      ...cComments,
      strings: [{ open: /`/y, close: '`', escapes: 'none', isMultiline: true }, doubleQuoted, character],
      hasOctalNumbers: true,
      fillsArrays: true,
      assignsSeveral: true,
    },
    {
      name: 'java',
      telltale: /\b(?:String|int)(?:\[\])* \w+ =/,
      ...cComments,
      strings: [{ ...tripleQuoted, ...dedented }, doubleQuoted, character],
      escapes: { named: { s: ' ' } },
      hasOctalNumbers: true,
    },
    {
      name: 'kotlin',
      telltale: /^\s{0,20}val \w/m,
      ...nestedComments,
      strings: [
        { ...tripleQuoted, escapes: 'none', interpolation: dollar },
        { ...doubleQuoted, interpolation: dollar },
        character,
      ],
    },
    {
      name: 'swift',
      ...nestedComments,
      strings: [
        { open: /#"""/y, close: '"""#', escapes: 'none', ...dedented },
        { open: /#"/y, close: '"#', escapes: 'none' },
        { ...tripleQuoted, ...dedented, interpolation: swiftCall },
        { ...doubleQuoted, interpolation: swiftCall },
      ],
      hasPreprocessor: true,
    },
    {
      name: 'dart',
      ...nestedComments,
      strings: [
        { open: /r("""|''')/y, close: '$1', escapes: 'none', isMultiline: true },
        { open: /r(["'])/y, close: '$1', escapes: 'none' },
        { open: /("""|''')/y, close: '$1', isMultiline: true, interpolation: dollar },
        { ...quoted, interpolation: dollar },
      ],
      joinsAdjacentStrings: true,
    },
    {
      name: 'php',
      telltale: /^<\?php/,
      ...cComments,
      lineComment: /(?:\/\/|#).*/y,
      strings: [
        { open: /<<<'(\w{1,40})'/y, close: '$1', escapes: 'none', ...dedented },
        { open: /<<<"?(\w{1,40})"?/y, close: '$1', ...dedented, interpolation: dollar },
        { ...doubleQuoted, isMultiline: true, interpolation: dollar },
        { open: /'/y, close: "'", escapes: 'kept', isMultiline: true },
      ],
      escapes: { named: { $: '$' }, keepBackslash: true },
      unknownSyntax: /\?>/y,
      join: '.',
      hasOctalNumbers: true,
    },
    {
      name: 'ruby',
      lineComment: /#.*/y,
      blockComment: { open: /(?<=^|\n)=begin/y, close: '\n=end' },
      strings: [
        { open: /<<~'([A-Z_]{2,40})'.*/y, close: '$1', escapes: 'none', isMultiline: true, margin: 'shared' },
        { open: /<<~([A-Z_]{2,40}).*/y, close: '$1', isMultiline: true, margin: 'shared', interpolation: inRuby },
        { open: /<<-?'([A-Z_]{2,40})'.*/y, close: '$1', escapes: 'none', isMultiline: true },
        { open: /<<-?([A-Z_]{2,40}).*/y, close: '$1', isMultiline: true, interpolation: inRuby },
        { ...doubleQuoted, isMultiline: true, interpolation: inRuby },
        { open: /'/y, close: "'", escapes: 'kept' },
      ],
      escapes: { named: { s: ' ' } },
      spread: '*',
      unknownSyntax: /%[qQwWi]?[[({]|\?["'#]|<<[~-]?["a-z]/y,
      joinsAdjacentStrings: true,
      hasRegexLiterals: true,
      hasOctalNumbers: true,
      assignsSeveral: true,
    },
    {
      name: 'lua',
      telltale: /^(?:local |return \{|--)/m,
      lineComment: /--.*/y,
      blockComment: { open: /--\[(={0,20})\[/y, close: ']$1]' },
      strings: [{ open: /\[(={0,20})\[/y, close: ']$1]', escapes: 'none', isMultiline: true }, quoted],
      escapes: { named: { '\n': '\n' }, skipsWhiteSpace: 'z', areDecimal: true },
      join: '..',
      assignsSeveral: true,
      firstIndex: 1,
    },
    {
      name: 'javascript',
      telltale: /^(?:(?:export|const|let|var|function) |module\.exports|\/[/*])/m,
      ...script,
      hasJsx: true,
    },
    { name: 'typescript', ...script },
    {
      name: 'python',
      lineComment: /#.*/y,
      strings: [
        { open: /(?:fr|rf)("""|''')/iy, close: '$1', escapes: 'kept', isMultiline: true, interpolation: braces },
        { open: /(?:fr|rf)(["'])/iy, close: '$1', escapes: 'kept', interpolation: braces },
        { open: /f("""|''')/iy, close: '$1', isMultiline: true, interpolation: braces },
        { open: /f(["'])/iy, close: '$1', interpolation: braces },
        { open: /(?:[bB]?[rR]|[rR][bB])("""|''')/y, close: '$1', escapes: 'kept', isMultiline: true },
        { open: /(?:[bB]?[rR]|[rR][bB])(["'])/y, close: '$1', escapes: 'kept' },
        { open: /[bBuU]?("""|''')/y, close: '$1', isMultiline: true },
        { open: /[bBuU]?(["'])/y, close: '$1' },
      ],
      escapes: { keepBackslash: true },
      spread: '*',
      joinsAdjacentStrings: true,
      assignsSeveral: true,
      hasLineStatements: true,
    },
  ];
}
