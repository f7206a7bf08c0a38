import { DIALECT_NAMES } from '../formats/dialects.ts';
import { MAX_SIDE } from '../game/level.ts';
import { control, DEAD_SQUARES_SWITCH, PLAYBACK, THEME_BUTTON } from '../report/html/controls.ts';
import { BOARD_SHAPES } from '../report/svg/board.ts';

/** Outlines on a grid of 24. */
const ICONS = {
  open: 'M3 7a2 2 0 0 1 2-2h4l2 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11m-5-5 5 5 5-5M5 20h14',
  link: 'M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1',
  undo: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  redo: 'm15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4 13',
  hint: 'M9 18h6m-5 3h4M12 3a6 6 0 0 0-3.5 10.9c.5.4.5 1.1.5 1.1h6s0-.7.5-1.1A6 6 0 0 0 12 3z',
  move: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3m12-6 3 3-3 3',
};

function outline(name: keyof typeof ICONS): string {
  return `<svg class="line-icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

/** On a phone, only its icon or only its label shows. */
function action(id: string, icon: keyof typeof ICONS, label: string, title: string): string {
  return `<button id="${id}" class="action" aria-label="${label}" title="${title}">${outline(icon)}<span>${label}</span></button>`;
}

function tool(name: string, label: string, key: number, picture: string): string {
  return `<button class="tool" id="tool-${name}" data-tool="${name}" aria-pressed="false" title="${label} (${key})">${picture}<span>${label}</span></button>`;
}

function tile(ground: string, shape?: string): string {
  const piece = shape ? `<use href="#${shape}"/>` : '';
  return `<svg viewBox="0 0 20 20" aria-hidden="true"><rect width="20" height="20" fill="url(#${ground})"/>${piece}</svg>`;
}

function side(id: string, label: string): string {
  return `<div class="stepper"><label for="${id}">${label}</label>
    <button id="${id}-less" class="icon" aria-label="Less ${id}">−</button>
    <input id="${id}" type="number" min="1" max="${MAX_SIDE}" inputmode="numeric" autocomplete="off">
    <button id="${id}-more" class="icon" aria-label="More ${id}">+</button></div>`;
}

const GRID = `<pattern id="grid" width="20" height="20" patternUnits="userSpaceOnUse"><rect class="grid-line" width="20" height="20"/></pattern>`;

const MASTHEAD = `<header class="masthead">
  <div class="heading">
    <h1 class="eyebrow">sokoban-solve · level editor</h1>
    <input id="title" type="text" placeholder="Untitled level" aria-label="Title" autocomplete="off" spellcheck="false">
  </div>
  <div class="actions">
    ${action('open', 'open', 'Open', 'Open a file, or paste text')}
    ${action('copy', 'copy', 'Copy', 'Copy this level as XSB')}
    ${action('download', 'download', 'Download', 'Download as XSB')}
    ${action('share', 'link', 'Link', 'Copy a link that holds this level')}
    ${THEME_BUTTON}
  </div>
</header>`;

const STAGE = `<section id="stage" class="panel" aria-label="The level">
  <div class="stage-top">
    <div id="modes" role="group" aria-label="Mode">
      <button id="mode-draw" aria-pressed="true">Draw</button>
      <button id="mode-play" aria-pressed="false">Play</button>
      <button id="mode-watch" aria-pressed="false">Solution</button>
    </div>
    <button id="zoom" aria-pressed="false" hidden>Zoom</button>
    <div id="history" class="actions">
      ${action('undo', 'undo', 'Undo', 'Undo (Ctrl+Z)')}
      ${action('redo', 'redo', 'Redo', 'Redo (Ctrl+Y)')}
    </div>
  </div>
  <div id="large-board" tabindex="0" role="application" aria-label="Board. The arrow keys move on it."></div>
  <p id="spoken" class="unseen" role="status"></p>
  <div id="tools" role="group" aria-label="Tools">
    ${tool('wall', 'Wall', 1, tile('wall'))}
    ${tool('floor', 'Floor', 2, tile('floor'))}
    ${tool('box', 'Box', 3, tile('floor', 'box'))}
    ${tool('goal', 'Goal', 4, tile('floor', 'goal'))}
    ${tool('player', 'Player', 5, tile('floor', 'player'))}
    ${tool('move', 'Move', 6, outline('move'))}
  </div>
  <div id="game" hidden>
    <div class="game-words"><p id="game-counts"></p><p id="game-status" role="status"></p></div>
    <div class="actions">
      ${action('hint', 'hint', 'Hints', 'Show the way to the next push (H)')}
      ${action('restart', 'restart', 'Restart', 'Restart (R)')}
    </div>
    <div id="pad" role="group" aria-label="Move the player">
      ${control('go-left', 'Left', '←', 'M16 5v14L6 12z')}
      ${control('go-up', 'Up', '↑', 'M5 16h14L12 6z')}
      ${control('go-down', 'Down', '↓', 'M5 8h14l-7 10z')}
      ${control('go-right', 'Right', '→', 'M8 5v14l10-7z')}
    </div>
  </div>
  ${PLAYBACK}
</section>`;

const VERDICT = `<section id="verdict" class="panel" aria-label="Verdict">
  <div role="status"><h2 id="verdict-name"></h2></div>
  <dl id="figures" hidden>
    <div><dt>Fewest pushes</dt><dd id="pushes"></dd><dd id="pushes-note" class="quiet"></dd></div>
    <div><dt>Moves</dt><dd id="moves"></dd><dd id="moves-note" class="quiet"></dd></div>
  </dl>
  <code id="solution-text" class="moves" title="The solution in LURD: capitals are pushes" hidden></code>
  <p id="verdict-note" class="quiet"></p>
  <button id="search-on" hidden>Search on, with no limit</button>
  <ol id="problems" aria-label="Problems"></ol>
</section>`;

const SETTINGS = `<section id="settings" class="panel" aria-label="Board and levels">
  <h2>Board</h2>
  <div class="row">${side('width', 'Width')}${side('height', 'Height')}</div>
  <div class="row">
    <button id="margin" title="Add an empty row or column on every side">Add margin</button>
    <button id="trim" title="Remove the empty rows and columns around the drawing">Trim</button>
  </div>
  <ul class="legend">${DEAD_SQUARES_SWITCH}</ul>
  <h2>Levels</h2>
  <div class="row">
    <select id="level" aria-label="Level" autocomplete="off"></select>
    <button id="new">New</button>
    <button id="remove">Remove</button>
  </div>
</section>`;

const DIALOG = `<dialog id="text-dialog" class="panel" aria-labelledby="text-heading">
  <h2 id="text-heading">Open levels</h2>
  <p class="quiet">Paste one level or a pack in XSB or another plain dialect, or a link from this editor.</p>
  <textarea id="text" aria-label="Text" rows="10" wrap="off" spellcheck="false" autocapitalize="off" placeholder="#######&#10;#@ $ .#&#10;#######"></textarea>
  <p id="text-fault" role="alert"></p>
  <div class="row">
    <button id="choose-file">Choose a file…</button>
    <select id="dialect" aria-label="Dialect">
      <option value="">Any dialect</option>${DIALECT_NAMES.map((name: string): string => `<option>${name}</option>`).join('')}
    </select>
    <span class="gap"></span>
    <button id="close-text">Close</button>
    <button id="open-text" class="primary">Open</button>
  </div>
  <input id="file" type="file" hidden>
</dialog>`;

const KEYS = `<footer class="quiet keys">
  <p id="draw-keys">
    <span><kbd>1</kbd>–<kbd>6</kbd> tool</span> <span>Draw on the same thing, or right-click, to erase</span>
    <span><kbd>←</kbd><kbd>↑</kbd><kbd>↓</kbd><kbd>→</kbd><kbd>Space</kbd> draw</span>
    <span><kbd>#</kbd><kbd>$</kbd><kbd>.</kbd><kbd>@</kbd> type</span> <span><kbd>Ctrl</kbd><kbd>V</kbd> paste a level</span>
  </p>
  <p id="play-keys" hidden>
    <span><kbd>←</kbd><kbd>↑</kbd><kbd>↓</kbd><kbd>→</kbd> or a click moves</span> <span><kbd>U</kbd> undo</span>
    <span><kbd>Y</kbd> redo</span> <span><kbd>R</kbd> restart</span> <span><kbd>H</kbd> hints</span>
  </p>
  <p id="watch-keys" hidden>
    <span><kbd>Space</kbd> play</span> <span><kbd>←</kbd><kbd>→</kbd> step</span> <span><kbd>Home</kbd><kbd>End</kbd> jump</span>
  </p>
</footer>`;

/** The editor's empty frame, which the page's script fills. */
export const EDITOR_LAYOUT = `<svg class="shapes" aria-hidden="true">${BOARD_SHAPES}<defs>${GRID}</defs></svg>
${MASTHEAD}
<noscript><p>This editor needs JavaScript.</p></noscript>
<main class="editor">
${STAGE}
<div class="side">${VERDICT}${SETTINGS}</div>
</main>
${KEYS}
${DIALOG}
<p id="notice" role="status" hidden></p>`;
