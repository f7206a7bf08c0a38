import { makeSettings } from '../../src/check/settings.ts';
import { expandPaths } from '../../src/files/inputs.ts';
import { LevelSource } from '../../src/files/level-source.ts';
import { Run } from '../../src/run/run.ts';

/** Lints a folder in this process. Paths are given from that folder. */
export async function checkFolder(folder, options = {}) {
  const source = await LevelSource.open(await expandPaths([folder]), options);
  const run = await Run.open({ source, settings: makeSettings('lint', {}), threads: 1 });
  const inFolder = (file) => file.slice(folder.length + 1);
  const records = [];
  await run.check({ onLevel: ({ record }) => records.push({ ...record, file: inFolder(record.file) }) });
  return {
    records,
    skipped: Object.fromEntries(run.summary.skipped.map(({ file, reason }) => [inFolder(file), reason])),
    failing: records.filter(({ problems }) => problems.some(({ severity }) => severity === 'error')),
  };
}
