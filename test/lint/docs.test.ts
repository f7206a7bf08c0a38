import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONFIG_FILE, loadConfig } from '../../src/config/config.ts';
import { lint } from '../../src/library/lint.ts';
import { RULES } from '../../src/lint/rule-table.ts';
import { checkFolder } from '../files/support.ts';
import { project } from '../support/cli.ts';
import { folderWith } from './support.ts';

const read = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');
const manual = read('rules.md');
const examples = manual
  .split(/^### (?=\w)/m)
  .slice(1)
  .map((section) => {
    const [, variant, input, output] = /```\w+ example ?(\w*)\n(.*?)```\n\n```text\n(.*?)\n```/s.exec(section) ?? [];
    return { heading: section.slice(0, section.indexOf('\n')), variant, input, output };
  });

async function recordsOf(variant, bytes) {
  if (variant === 'folder') return (await checkFolder(folderWith({ 'levels/cave.txt': bytes }))).records;
  if (variant === 'config') return project({ [CONFIG_FILE]: bytes }).run('lint -f jsonl').records;
  return lint(bytes, { suggest: variant === 'suggest' });
}

test.each(examples)('the example of $heading gives the output shown', async ({ variant, input, output }) => {
  const bytes = Buffer.from(input, variant === 'latin1' ? 'latin1' : 'utf8');
  const records = await recordsOf(variant, bytes);
  const lines = records.flatMap(({ problems }) =>
    problems.map(({ line, column, severity, message, rule }) => `${line}:${column}: ${severity}: ${message} [${rule}]`),
  );
  expect(lines.join('\n')).toBe(output);
});

test.each(RULES)(
  '$name has its row and an example that triggers it',
  ({ name, severity, description, lintOnly, isReason }) => {
    const byDefault = isReason ? 'as `unsolvable`' : severity + (lintOnly ? ', lint only' : '');
    expect(manual.replace(/ +/g, ' ')).toContain(`| [\`${name}\`](#${name}) | ${byDefault} | ${description} |`);
    expect(examples.find(({ heading }) => heading === name)?.output).toContain(`[${name}]`);
  },
);

test('the examples of the configuration page work', async () => {
  const page = read('configuration.md');
  const [whole, declared, own, withPars] = await Promise.all(
    [...page.matchAll(/```json\n(.*?)```/gs)].map(([, json]) =>
      loadConfig(undefined, folderWith({ [CONFIG_FILE]: json })),
    ),
  );
  const [{ problems }] = await lint('#####\n#@$.#\n#####\nMax moves: 0\n', withPars.options);
  expect(problems.at(-1)).toMatchObject({ rule: 'wrong-par', severity: 'error', line: 4 });
  expect(whole).toMatchObject({ paths: ['levels'], solutions: 'solutions.sok', maxWarnings: 0 });
  expect(declared.paths).toMatchObject([{ files: ['maps/*.txt'], levels: 35 }, { read: { key: 'logic' } }]);
  expect(await lint('HC_T\n_WD_\n', own.read)).toMatchObject([{ solution: 'RR', problems: [] }]);
  expect(await lint(/```text\n(.*?)```/s.exec(page)[1])).toMatchObject([{ status: 'solvable', problems: [] }]);
});
