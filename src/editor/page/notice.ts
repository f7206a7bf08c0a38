import { byId } from '../../report/html/page/dom.ts';

/** Long enough to read it. */
const MILLISECONDS = { least: 2500, aCharacter: 50 };

let timer: ReturnType<typeof setTimeout> | undefined;

/** A line at the foot of the window, which goes by itself. */
export function showNotice(text: string): void {
  const notice = byId('notice');
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(
    (): unknown => notice.toggleAttribute('hidden', true),
    MILLISECONDS.least + text.length * MILLISECONDS.aCharacter,
  );
}

export function showFailure(error: unknown): void {
  showNotice(`Something went wrong: ${(error as Error).message}`);
}
