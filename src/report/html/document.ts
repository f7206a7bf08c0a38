import { createHash } from 'node:crypto';
import { style } from './assets.ts';

/** A page up to the start of its body. Its policy lets it load nothing, and run no script but the one given. */
export function documentStart(title: string, script?: string): string {
  const allowed = script ? `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'` : '';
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
