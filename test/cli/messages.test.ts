import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';

const LEVEL = '#####\n#@$.#\n#####\n';

test('a file of moves that is missing is said to be, not played as moves', () => {
  expect(project({ 'a.txt': LEVEL }).run('verify a.txt run.sol')).toMatchObject({
    status: 2,
    stderr: 'error: cannot read run.sol: no such file or directory\n',
  });
});
