import { byId, isInField } from './dom.ts';

/** The control that each key stands for. */
export const PLAYBACK_SHORTCUTS: Record<string, string> = {
  ' ': 'play',
  arrowleft: 'step-back',
  arrowright: 'step-forward',
  home: 'to-start',
  end: 'to-end',
};

/** A control that was reached with Tab keeps its own keys. One that was only clicked does not. */
export function listenForShortcuts(shortcuts: Record<string, string>): void {
  let wasClicked = false;
  addEventListener('pointerdown', (): void => {
    wasClicked = true;
  });
  addEventListener('keydown', (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if (key === 'Tab') wasClicked = false;
    const control = shortcuts[key.toLowerCase()];
    const focused = event.target as HTMLElement;
    if (!control || ctrlKey || metaKey || altKey || isInField(event)) return;
    const ownsKey = focused.matches(key === ' ' ? 'select, button, summary, #show-dead' : 'select');
    if ((ownsKey && !wasClicked) || byId(control).closest('[hidden]')) return;
    event.preventDefault();
    // Some browsers press a focused button when Space is released, whatever became of its going down.
    if (ownsKey) focused.blur();
    // Browsers limit how fast a page may add to the history, so only steps repeat.
    if (!repeat || key.startsWith('Arrow')) byId(control).click();
  });
}
