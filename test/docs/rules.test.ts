import { expect, test } from 'vitest';
import { CONFIG_FILE, loadConfig } from '../../src/config/config.ts';
import { lint } from '../../src/library/lint.ts';
import { RULES } from '../../src/lint/rule-table.ts';
import { checkFolder } from '../files/support.ts';
import { folderWith } from '../lint/support.ts';
import { project } from '../support/cli.ts';
import { blocksIn, read } from './pages.ts';

const sections = read('docs/rules.md').split(/^### (?=\w)/m);

async function recordsOf(variant, bytes) {
  if (variant === 'folder') return (await checkFolder(folderWith({ 'levels/cave.txt': bytes }))).records;
  if (variant === 'config') return project({ [CONFIG_FILE]: bytes }).run('lint -f jsonl').records;
  return lint(bytes);
}

test.each(RULES)('$name has its default, its description and an example that breaks it', async (rule) => {
  const { name, severity, description, lintOnly, isReason } = rule;
  const section = sections.find((text) => text.startsWith(`${name}\n`));
  const [, byDefault = 'Error'] = /\n\n\*\*(.*?)\.\*\*/.exec(section.split('```')[0]) ?? [];
  if (!isReason) expect(byDefault.toLowerCase()).toBe(severity + (lintOnly ? ', lint only' : ''));
  expect(section).toContain(description);

  const [, variant, input] = /```\w+ example ?(\w*)\n(.*?)```/s.exec(section);
  const records = await recordsOf(variant, Buffer.from(input, variant === 'latin1' ? 'latin1' : 'utf8'));
  const problems = records.flatMap((record) => record.problems);
  expect(new Set(problems.map((problem) => problem.rule))).toEqual(new Set([name]));
  expect(problems.map(({ line, column, message }) => `${line}:${column}: ${message}`).join('\n')).toMatchSnapshot();
});

test('the example of suggested edits gives the message shown', async () => {
  const [level, shown] = blocksIn(
    sections.find((text) => text.startsWith('Suggested edits')),
    'text',
  );
  const [{ problems }] = await lint(level.code, { suggest: true });
  expect(shown.code).toBe(`2:4: error: ${problems[0].message} [dead-box]\n`);
});

test('the examples of the configuration page work', async () => {
  const page = read('docs/configuration.md');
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
