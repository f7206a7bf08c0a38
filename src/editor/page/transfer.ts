// Levels into the page and out of it: pasted or opened text, the clipboard and downloads.

import { byId, element, isInField } from '../../report/html/page/dom.ts';
import { safeText } from '../../safe-text.ts';
import { count } from '../../wording.ts';
import type { Draft } from '../draft.ts';
import { draftOfLink } from '../link.ts';
import type { OpenedText } from '../messages.ts';
import { showFailure, showNotice } from './notice.ts';
import type { WorkerClient } from './worker-client.ts';

/** `onOpened` returns why it cannot take the levels, if it cannot. */
export function listenForLevels(
  worker: WorkerClient,
  onOpened: (drafts: readonly Draft[]) => string | undefined,
): void {
  const dialog = byId<HTMLDialogElement>('text-dialog');
  const text = byId<HTMLTextAreaElement>('text');
  const file = byId<HTMLInputElement>('file');

  async function read(content: string | Uint8Array): Promise<OpenedText> {
    const link = typeof content === 'string' ? /#(level=\S*)\s*$/.exec(content)?.[1] : undefined;
    const linked = link && draftOfLink(link);
    if (linked) return { drafts: [linked], faults: [] };
    return worker.run('read', { content, dialect: dialog.open ? byId<HTMLSelectElement>('dialect').value : '' });
  }

  async function open(source: string | File): Promise<void> {
    const content = typeof source === 'string' ? source : new Uint8Array(await source.arrayBuffer());
    const { drafts, faults } = await read(content);
    const refusal = drafts.length === 0 ? faults[0] : onOpened(drafts);
    if (refusal !== undefined) return showDialog(typeof source === 'string' ? source : text.value, refusal);
    dialog.close();
    const leftOut = faults.length > 0 ? ` Not all could be read. ${safeText(faults[0])}` : '';
    showNotice(`Opened ${count(drafts.length, 'level')}.${leftOut}`);
  }

  const tryToOpen = (source: string | File | undefined): void => {
    if (source) open(source).catch(showFailure);
  };
  byId('open').onclick = (): void => showDialog('', '');
  byId('close-text').onclick = (): void => dialog.close();
  byId('open-text').onclick = (): void => tryToOpen(text.value || ' ');
  byId('choose-file').onclick = (): void => file.click();
  file.onchange = (): void => {
    tryToOpen(file.files?.[0]);
    // Choosing the same file again is then a change too.
    file.value = '';
  };
  addEventListener('paste', (event: ClipboardEvent): void => {
    if (!isInField(event)) tryToOpen(event.clipboardData?.files[0] ?? event.clipboardData?.getData('text/plain'));
  });
  // Left to the browser, a dropped file would replace the page.
  addEventListener('dragover', (event: DragEvent): void => event.preventDefault());
  addEventListener('drop', (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    tryToOpen(event.dataTransfer.files[0]);
  });
}

function showDialog(text: string, message: string): void {
  const dialog = byId<HTMLDialogElement>('text-dialog');
  byId<HTMLTextAreaElement>('text').value = text;
  byId('text-fault').textContent = safeText(message);
  if (!dialog.open) dialog.showModal();
}

/** Where the browser denies the clipboard, the text is shown, ready to be copied. */
export async function copyText(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showNotice(done);
  } catch {
    showDialog(text, 'This browser does not let the page copy. Copy the text from here.');
    byId<HTMLTextAreaElement>('text').select();
  }
}

export function downloadText(text: string, fileName: string): void {
  const link = element('a', '');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = fileName;
  link.click();
  showNotice(`Downloaded ${safeText(fileName)}.`);
}
