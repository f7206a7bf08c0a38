import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';

const GRADED = readFileSync('levels/graded.xsb', 'utf8');
const CORRIDOR = '######\n#@$ .#\n######\n';
const LONGER = '#######\n#@$  .#\n#######\n';
const CORNERED = '#####\n#$@.#\n#####\n';

test('solve writes a certificate of each record’s own bound, also from workers, and verify holds it to its level', () => {
  const files = project({ 'pack.xsb': GRADED });
  const { records } = files.run('pack.xsb --proofs out/proofs --threads 3 --format jsonl');
  const proved = records.filter(({ proof }) => proof !== undefined);
  expect(proved.length).toBeGreaterThan(records.length / 5);
  expect(readdirSync(files.path('out/proofs'))).toHaveLength(proved.length);
  for (const record of records) {
    expect(record).not.toHaveProperty('certificate');
    if (record.proof) expect(JSON.parse(files.read(record.proof)).lowerBound).toBe(record.lowerBound);
    else expect(record.noProof).toBe('the search that proved this writes none');
  }
  const { level, proof, lowerBound } = proved.at(-1);
  expect(files.run(`verify pack.xsb --level ${level} --proof - -f jsonl`, { input: files.read(proof) })).toMatchObject({
    status: 0,
    records: [{ status: 'proved', ok: true, lowerBound }],
  });
  const other = files.run(`verify pack.xsb --level 1 --proof ${proof}`);
  expect(other).toMatchObject({ status: 1, stdout: expect.stringContaining('The certificate is refused: ') });
});

test('packs of one name share a folder, and lint passes over it', () => {
  const files = project({ 'a/p.xsb': CORRIDOR, 'b/p.xsb': CORRIDOR, 'b/x ..%2F ü.xsb': CORRIDOR, 'c/p.xsb': CORNERED });
  const { records } = files.run('a b c --proofs a/levels --format jsonl');
  expect(records.map(({ proof }) => dirname(proof))).toEqual(Array(4).fill('a/levels'));
  expect(readdirSync(files.path('a/levels'))).toHaveLength(4);
  expect(files.run(`verify c/p.xsb --proof ${records[3].proof}`).stdout).toContain('proves that there is no solution');
  expect(files.run('lint a')).toMatchObject({ status: 0, stdout: expect.stringContaining('Passed over a/levels/') });
});

test('--resume searches again only for the certificates that are missing or damaged', () => {
  const files = project({ 'p.xsb': `${CORRIDOR}\n${LONGER}\n#####\n#@$.#\n#####\n` });
  files.run('p.xsb --resume run.jsonl');
  const resume = () => files.run('p.xsb --resume run.jsonl --proofs proofs --format jsonl').records;
  const first = resume();
  const texts = first.map(({ proof }) => files.read(proof));
  rmSync(files.path(first[0].proof));
  truncateSync(files.path(first[2].proof), 20);
  const second = resume();
  expect(second.map(({ proof }) => files.read(proof))).toEqual(texts);
  expect(second[1]).toEqual(first[1]);
});

test('shards keep their certificates through merge, and a bound in moves says that it has none', () => {
  const files = project({ 'p.xsb': `${CORRIDOR}\n#######\n#@ $ .#\n#######\n` });
  for (const shard of [1, 2])
    files.write(`${shard}.jsonl`, files.run(`p.xsb -m moves --shard ${shard}/2 --proofs proofs -f jsonl`).stdout);
  expect(files.run('merge 1.jsonl 2.jsonl').stdout).toMatch(
    /Certificate: proofs\/p-1-2-\w{16}\.json\n.*\n +No certificate: this bound counts moves\n/,
  );
});

test('an oversized file is refused with 1, and wrong usage with 2', () => {
  const files = project({ 'p.xsb': CORRIDOR, 'huge.json': '' });
  truncateSync(files.path('huge.json'), 2 ** 32);
  expect(files.run('verify p.xsb --proof huge.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('it is larger than 32 MiB'),
  });
  for (const line of ['verify p.xsb rr --proof huge.json', 'verify p.xsb --proof gone.json', 'p.xsb --proofs p.xsb'])
    expect(files.run(line)).toMatchObject({ status: 2, stdout: '' });
});

test('a file in place of the folder, or no name for the proof, is named as the fault', () => {
  const { run } = project({ 'p.xsb': CORRIDOR });
  expect(run('p.xsb --proofs p.xsb').stderr).toBe('error: --proofs needs a folder, and p.xsb is a file\n');
  expect(run('verify p.xsb --proof=').stderr).toBe('error: --proof needs the name of a file\n');
});

test.skipIf(!process.getuid?.())('a folder that cannot be written is refused before any search', () => {
  const files = project({ 'p.xsb': CORRIDOR });
  mkdirSync(files.path('proofs'));
  chmodSync(files.path('proofs'), 0o555);
  expect(files.run('p.xsb --proofs proofs').stderr).toBe('error: cannot write proofs: permission denied\n');
});
