import { createHash } from 'node:crypto';

interface PageAssets {
  readonly style: string;
  readonly script?: string;
  /** The script starts a worker, from text that the page holds. */
  readonly hasWorker?: boolean;
}

/** A page up to the start of its body. Its policy lets it load nothing, and run no script but the one given. */
export function documentStart(title: string, { style, script, hasWorker }: PageAssets): string {
  const scripts = script ? `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'` : '';
  const allowed = hasWorker ? `${scripts}; worker-src blob:` : scripts;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'${allowed}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
`;
}

export const DOCUMENT_END = '</body>\n</html>\n';

/** Without a `<`, nothing in a user's text can end the element that holds it. */
export function jsonInPage(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
