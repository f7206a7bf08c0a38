import { byId } from '../../report/html/page/dom.ts';
import { listenForShortcuts, PLAYBACK_SHORTCUTS } from '../../report/html/page/shortcuts.ts';
import { switchTheme } from '../../report/html/page/theme.ts';
import { type Draft, type EditorData, MOST_DRAFTS, xsbOf } from '../draft.ts';
import { draftOfLink, linkOf } from '../link.ts';
import { Workspace } from '../workspace.ts';
import { Editor } from './editor.ts';
import { Keeper } from './keeping.ts';
import { showNotice } from './notice.ts';
import { copyText, downloadText, listenForLevels } from './transfer.ts';
import { WorkerClient } from './worker-client.ts';

/** For a page that was made without levels. */
const SAMPLE = draftOfLink(
  'title=Owl&level=wwwwwwwww_wfffwpffw_wfwfBbwfw_wffgggbfw_wwwfwbwww_fwfffffwf_fwfffffwf_fwwwwwwwf',
) as Draft;

const { drafts, name, rules, digest, workerScript }: EditorData = JSON.parse(byId('editor-data').textContent);
const { dataset } = document.documentElement;
const keeper = new Keeper(digest);
const kept = keeper.load();
const workspace = new Workspace(kept?.workspace ?? { drafts: drafts.length > 0 ? drafts : [SAMPLE], index: 0 });
const worker = new WorkerClient(workerScript);

function keep(): void {
  keeper.keep({ workspace: workspace.state, played: editor.played, theme: dataset.theme }, linkOf(workspace.draft));
}

/** New levels join those that are open, so that none is lost. Only the sample gives way. Returns why not, if not. */
function add(added: readonly Draft[]): string | undefined {
  const { length } = workspace.drafts;
  const isSample = length === 1 && linkOf(workspace.draft) === linkOf(SAMPLE);
  if (isSample) workspace.splice(0, 1, added);
  else if (length + added.length <= MOST_DRAFTS) workspace.splice(length, 0, added);
  else return `The page holds at most ${MOST_DRAFTS} levels. Open these in another tab.`;
  return undefined;
}

/** Shows the level in an address, which may be open already. */
function followLink(address: string): void {
  const { hash } = new URL(address);
  if (hash === '') return;
  const linked = draftOfLink(hash.slice(1));
  const link = linked && linkOf(linked);
  if (link === linkOf(workspace.draft)) return;
  const index = workspace.drafts.findIndex((draft: Draft): boolean => linkOf(draft) === link);
  if (index >= 0) workspace.index = index;
  const refusal = !linked ? 'The link holds no whole level. It may have been cut short.' : index < 0 && add([linked]);
  if (refusal) showNotice(refusal);
}

const isResumed = kept !== undefined && keeper.ownsAddress;
if (!isResumed) followLink(location.href);
if (kept?.theme) dataset.theme = kept.theme;
const editor: Editor = new Editor(workspace, worker, { rules, played: isResumed ? kept.played : undefined }, keep);
editor.refresh();

addEventListener('hashchange', ({ newURL }: HashChangeEvent): void => {
  followLink(newURL);
  editor.refresh();
});
listenForLevels(worker, (opened: readonly Draft[]): string | undefined => {
  const refusal = add(opened);
  editor.refresh();
  return refusal;
});
listenForShortcuts(PLAYBACK_SHORTCUTS);
byId('copy').onclick = (): Promise<void> => copyText(xsbOf([workspace.draft]), 'Copied the level as XSB.');
byId('share').onclick = (): Promise<void> =>
  copyText(new URL(`#${linkOf(workspace.draft)}`, location.href).href, 'Copied a link that holds this level.');
byId('download').onclick = (): void => {
  const stem = name ?? (workspace.drafts.length > 1 ? 'levels' : workspace.draft.title || 'level');
  downloadText(xsbOf(workspace.drafts), `${stem}.xsb`);
};
byId('show-dead').onchange = (): unknown =>
  byId('large-board').classList.toggle('hide-dead', !byId<HTMLInputElement>('show-dead').checked);
byId('theme').onclick = (): void => {
  switchTheme();
  keep();
};
