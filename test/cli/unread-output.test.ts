import { once } from 'node:events';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { corridor, pack } from '../support/texts.ts';

/** Far more than a pipe holds. */
const LONG = 'x'.repeat(2 ** 20);

/** Stops reading the command's output as soon as there is some, and then sends a signal. Gives the exit code. */
async function signalUnread({ child }, signal) {
  await once(child.stdout, 'data');
  child.stdout.pause();
  child.kill(signal);
  const [code] = await once(child, 'exit');
  return code;
}

test.each(['SIGTERM', 'SIGINT'])('serve ends at %s while its client is not reading', async (signal) => {
  const server = project().start('serve');
  server.child.stdin.write(`${JSON.stringify({ id: LONG, rows: corridor(1).trim().split('\n') })}\n`);
  expect(await signalUnread(server, signal)).toBe(130);
});

test('so does lint, and it first saves the solutions that it has found', async () => {
  const levels = Array.from(
    { length: 200 },
    (_, index) => `${corridor(index + 1)}Title: ${index}${LONG.slice(-20_000)}\n`,
  );
  const { start, read } = project({ 'a.xsb': pack(...levels) });
  const running = start('lint a.xsb -j 1 -f jsonl --solutions kept.sok --update-solutions');
  expect(await signalUnread(running, 'SIGTERM')).toBe(130);
  expect(read('kept.sok')).toContain('#@$.#');
});
