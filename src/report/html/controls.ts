// Markup that the report and the editor share.

export function control(id: string, label: string, key: string, icon: string): string {
  const picture = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg>`;
  return `<button id="${id}" class="icon" aria-label="${label}" title="${label} (${key})">${picture}</button>`;
}

export const PLAYBACK = `<div id="playback">
  <div class="controls">
    ${control('to-start', 'To the start', 'Home', 'M4 6h2v12H4zm9 0v12l-7-6zm7 0v12l-7-6z')}
    ${control('step-back', 'Step back', '←', 'M15 6h2.5v12H15zm-2 0v12l-8-6z')}
    ${control('play', 'Play', 'Space', 'M8 5v14l11-7z')}
    ${control('step-forward', 'Step forward', '→', 'M6.5 6H9v12H6.5zM11 6v12l8-6z')}
    ${control('to-end', 'To the end', 'End', 'M18 6h2v12h-2zm-7 0v12l7-6zM4 6v12l7-6z')}
    <select id="speed" autocomplete="off" aria-label="Speed">
      <option value="3">Slow</option><option value="7" selected>Normal</option>
      <option value="20">Fast</option><option value="60">Fastest</option>
    </select>
    <span id="counter"></span>
  </div>
  <input id="scrubber" autocomplete="off" type="range" min="0" aria-label="Move">
</div>`;

/** Items of a `.legend`. */
export const DEAD_SQUARES_SWITCH = `<li id="dead-switch"><label>
  <svg viewBox="0 0 20 20" aria-hidden="true"><path d="M0 0h20v20H0z" fill="url(#floor)"/><path d="M0 0h20v20H0z" fill="url(#dead)"/></svg>
  Dead squares <input id="show-dead" autocomplete="off" type="checkbox" checked>
</label></li>
<li id="dead-note">From a dead square, no box can reach a goal.</li>`;

export const THEME_BUTTON = `<button id="theme" class="icon" aria-label="Switch between light and dark" title="Light or dark">◐</button>`;
