import { createHash } from 'node:crypto';
import { DOCUMENT_END, documentStart, jsonInPage } from '../report/html/document.ts';
import { script, style, workerScript } from './assets.ts';
import type { EditorData } from './draft.ts';
import { EDITOR_LAYOUT } from './layout.ts';

/** The editor as one file that needs no server and no network. */
export function editorPage(content: Omit<EditorData, 'digest' | 'workerScript'>): string {
  const digest = createHash('sha256').update(JSON.stringify(content.drafts)).digest('hex').slice(0, 16);
  const data: EditorData = { ...content, digest, workerScript };
  return `${documentStart('Sokoban editor', { style, script, hasWorker: true })}${EDITOR_LAYOUT}
<script type="application/json" id="editor-data">${jsonInPage(data)}</script>
<script>${script}</script>
${DOCUMENT_END}`;
}
