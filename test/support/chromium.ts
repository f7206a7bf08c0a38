import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find((path) => existsSync(path));

/** Tests that need a browser are skipped without one, unless REQUIRE_BROWSER is set, as it is in CI. */
export const noBrowser = !executablePath && !process.env.REQUIRE_BROWSER;

export function launchBrowser() {
  if (!executablePath) throw new Error('REQUIRE_BROWSER is set, but there is no chromium on PATH or in CHROMIUM.');
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  return chromium.launch({ executablePath, args });
}
