import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { MAIN, project } from '../support/cli.ts';
import { corridor, DEAD_BOX, pack } from '../support/texts.ts';
import { read, withoutTimes } from './pages.ts';

const PAGE = read('docs/ci.md') + read('docs/shards.md');
const LEVELS = {
  'levels/a.xsb': pack(...[1, 2, 3, 4, 5].map(corridor), corridor(1), DEAD_BOX),
  'sokoban-solve.config.json': '{ "paths": ["levels"] }',
};

/** The code blocks from a heading to the next. */
function blocksUnder(heading) {
  const section = PAGE.slice(PAGE.indexOf(`# ${heading}\n`)).split('\n##')[0];
  return Array.from(section.matchAll(/```\w+\n(.*?)```/gs), ([, code]) => code);
}

/** A project that has the command as a dependency, and not on its path. */
function installed(files) {
  const folder = project(files);
  mkdirSync(folder.path('node_modules/.bin'), { recursive: true });
  symlinkSync(MAIN, folder.path('node_modules/.bin/sokoban-solve'));
  const PATH = `${folder.path('mocks')}:${dirname(process.execPath)}:/usr/bin:/bin`;
  const options = { cwd: folder.cwd, env: { PATH, HOME: folder.cwd, SHELL: '/bin/sh' }, encoding: 'utf8' };
  return { ...folder, shell: (script) => spawnSync('bash', ['-ec', script], options) };
}

test('no page fetches the package by its name, which anyone may take', () => {
  const fetches =
    /\b(?:npx|bunx|pnpx|(?:pnpm|yarn) (?:dlx|add)|npm (?:exec|x|i|install|add))(?: +(?!--no-install )-\S*)* +sokoban-solve(?![\w/-])/;
  expect(
    ['npx sokoban-solve a', 'npx -y sokoban-solve@1', 'npm i -D sokoban-solve'].every((line) => fetches.test(line)),
  ).toBe(true);
  const pages = globSync(['*.md', 'docs/**/*.md', 'src/**/*.ts']);
  expect(pages.filter((page) => fetches.test(read(page)))).toEqual([]);
});

test('the steps for code scanning run after a step that failed', () => {
  const steps = blocksUnder('GitHub Actions')[1].match(/^- .*/gm);
  expect(steps).toEqual(Array(2).fill(expect.stringMatching(/^- if: .*!cancelled\(\)/)));
});

test('code scanning is given all that a private repository needs', () => {
  const [, permissions] = /`permissions: \{ (.*?) \}`/.exec(PAGE);
  expect(permissions.split(', ')).toEqual(['actions: read', 'contents: read', 'security-events: write']);
});

describe.runIf(process.platform === 'linux')('with the command only in node_modules/.bin', () => {
  const commandsUnder = (heading) =>
    blocksUnder(heading)
      .join('')
      .match(/(?<=(?:run:|-|^) *)\S*sokoban-solve (?:lint|merge) .*/gm);

  test.each(['GitHub Actions', 'GitLab CI'])('%s fails on a broken level', (heading) => {
    const { shell } = installed(LEVELS);
    for (const command of commandsUnder(heading)) expect(shell(command)).toMatchObject({ status: 1, stderr: '' });
  });

  test('a CI matrix', () => {
    const { shell } = installed(LEVELS);
    const [shard, merge] = commandsUnder('A CI matrix');
    for (const index of [1, 2, 3, 4]) {
      shell(`${shard.replace(/\$\{\{.*?\}\}/g, index)}\nmkdir -p shards/shard-${index}; mv ${index}.jsonl $_`);
    }
    expect(shell(merge)).toMatchObject({ status: 1, stdout: expect.stringContaining('7 levels') });
  });

  const hasParallel = /GNU/.test(spawnSync('parallel', ['--version']).stdout);
  test.runIf(hasParallel || process.env.REQUIRE_PARALLEL)('GNU parallel', () => {
    const { shell, run } = installed(LEVELS);
    const { status, stdout } = shell(blocksUnder('GNU parallel')[0]);
    expect([status, withoutTimes(stdout)]).toEqual([1, withoutTimes(run('lint levels').stdout)]);
  });

  /** Runs a job at once, with the variables that Slurm would set. */
  const SBATCH = `#!/bin/bash
    case $1 in
      --dependency=*) sh -c "$3"; exit 0;;
      --array=*) tasks=$(tr , ' ' <<< "\${1#*=}");;
      *) tasks=$(seq $(sed -n 's/^#SBATCH --array=1-//p' "$2"));;
    esac
    export SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_COUNT=$(wc -w <<< "$tasks")
    for task in $tasks; do SLURM_ARRAY_TASK_ID=$task bash "$2" > /dev/null; done
    echo 1`;

  test('Slurm, and tasks that are submitted again', () => {
    const [script, submit] = blocksUnder('Slurm');
    const { shell, run, path } = installed({ ...LEVELS, 'solve.sbatch': script, 'mocks/sbatch': SBATCH });
    chmodSync(path('mocks/sbatch'), 0o755);
    expect(shell(submit).stderr).toBe('');
    expect(read(path('report.html'))).toContain('</html>');
    for (const task of [3, 7]) rmSync(path(`shards/${task}.jsonl`));
    shell(/`(sbatch --array=.*?)`/.exec(PAGE)[1]);
    expect(withoutTimes(run('merge shards').stdout)).toBe(withoutTimes(run('levels').stdout));
  });
});
