import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from './chromium.ts';
import { project } from './cli.ts';

export { noBrowser } from './chromium.ts';

/** A page that lists, in `complaints`, all that it logs or throws and every request but the one for its own file. */
export async function openPage(browser, url, options = {}) {
  const watched = await watchedPage(browser, options);
  await watched.visit(url);
  return watched;
}

async function watchedPage(browser, options) {
  const page = await browser.newPage(options);
  const complaints = [];
  let ownFile: string;
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('dialog', (dialog) => complaints.push(dialog.message()));
  page.on('request', (request) => {
    // A worker starts from text that the page holds.
    if (request.url() !== ownFile && !request.url().startsWith('blob:')) complaints.push(request.url());
  });
  const visit = (url) => {
    [ownFile] = url.split('#');
    return page.goto(url);
  };
  return { page, complaints, visit };
}

/**
 * One browser for a suite, and one tab for each set of options, since a new one costs more than most tests. Gives a
 * function that opens HTML for the length of a test, which fails on any complaint.
 */
export function shareBrowser() {
  let browser: Browser;
  const tabs = new Map();
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  return async (html, hash = '', options = {}) => {
    const key = JSON.stringify(options);
    if (!tabs.has(key)) tabs.set(key, await watchedPage(browser, options));
    const { page, complaints, visit } = tabs.get(key);
    onTestFinished(() => expect(complaints.splice(0)).toEqual([]));
    await visit(pathToFileURL(project({ 'page.html': html }).path('page.html')).href + hash);
    return page;
  };
}
