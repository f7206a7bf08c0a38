import { MEASURES_CAVEAT } from '../analysis/measures.ts';
import { BOARD_SHAPES } from '../svg/board.ts';
import { control, DEAD_SQUARES_SWITCH, PLAYBACK, THEME_BUTTON } from './controls.ts';

function legendItem(label: string, content: string): string {
  const floor = '<rect width="20" height="20" fill="url(#floor)"/>';
  return `<li><svg viewBox="0 0 20 20" aria-hidden="true">${floor}${content}</svg>${label}</li>`;
}

const MEASURES = `<dl>
  <dt>Box lines</dt><dd>Runs of pushes of one box in one direction.</dd>
  <dt>Box changes</dt><dd>Runs of pushes of one box, the first included.</dd>
  <dt>Pushes away</dt><dd>Pushes after which the boxes are further from the goals: more pushes in all would bring each to a goal of its own, if no box were in another's way.</dd>
  <dt>Solver's work</dt><dd>All searching for the level, proofs included, in units of about one position.</dd>
</dl><p>${MEASURES_CAVEAT.join(' ')}</p>`;

const MISSING = `<p id="missing" class="panel" role="alert" hidden>
  <span id="missing-words"></span> <a id="first-level" href="#1">Open the first.</a>
</p>`;

const VIEWER = `<section id="viewer" class="panel" aria-labelledby="level-title" tabindex="-1" hidden>
  <header>
    <div><h2 id="level-title"></h2><p id="level-place" class="quiet"></p></div>
    <nav aria-label="Levels">
      ${control('previous-level', 'Previous level', 'P', 'M15.4 6.4 14 5l-7 7 7 7 1.4-1.4L9.8 12z')}
      ${control('next-level', 'Next level', 'N', 'M8.6 6.4 10 5l7 7-7 7-1.4-1.4 5.6-5.6z')}
    </nav>
  </header>
  <div class="verdict-row"><p id="level-verdict"></p><button id="zoom" aria-pressed="false" hidden>Zoom</button></div>
  <div id="large-board"></div>
  ${PLAYBACK}
  <ol id="problems" aria-label="Problems"></ol>
  <ul class="legend" id="legend">
    ${legendItem('Player', '<use href="#player"/>')}
    ${legendItem('Box', '<use href="#box"/>')}
    ${legendItem('Goal', '<use href="#goal"/>')}
    ${legendItem('Box on goal', '<use href="#box-on-goal"/>')}
    ${DEAD_SQUARES_SWITCH}
  </ul>
  <details id="measures" class="definitions"><summary id="measures-line"></summary>${MEASURES}</details>
  <details id="solution"><summary>Solution in LURD</summary><code id="solution-text" class="moves"></code></details>
  <details id="keys"><summary>Key presses</summary><code id="keys-text" class="moves"></code></details>
</section>`;

const OVERVIEW = `<section id="overview" aria-label="All levels" hidden>
  <details id="across" class="panel" open>
    <summary>Across the pack</summary>
    <div id="pack-chart"></div>
    <details id="spikes" class="definitions" open hidden><summary>Levels with a spike</summary><dl id="spike-list"></dl></details>
    <details class="definitions"><summary>What the rows mean</summary>${MEASURES}
      <p>A spike is over twice the median of the five levels on each side (in work, ten times), and rises a third of its row above that. A row marks its 20 highest. The dashed line is the open level; a bar opens its own.</p>
    </details>
  </details>
  <div id="filters" role="group" aria-label="Filter"></div>
  <div class="toolbar">
    <input id="search" autocomplete="off" type="search" placeholder="Title or rule" aria-label="Find levels by title, number or rule">
    <select id="sort" autocomplete="off" aria-label="Sort by"></select>
    <button id="reverse" class="icon" aria-label="Reverse the order" title="Reverse the order" aria-pressed="false">⇅</button>
  </div>
  <p id="matches" class="quiet" role="status"></p>
  <p id="bound-note" class="quiet">≤ marks a count that is not proved minimal.</p>
  <ul id="cards"></ul>
  <button id="more">Show more</button>
</section>`;

/** The report's empty frame, which the page's script fills. */
export function layout(): string {
  return `<svg class="shapes" aria-hidden="true">${BOARD_SHAPES}</svg>
<header class="masthead">
  <div><p class="eyebrow">sokoban-solve</p><h1 id="title">Sokoban report</h1><p id="summary" class="quiet"></p></div>
  ${THEME_BUTTON}
</header>
<noscript><p>This report needs JavaScript to draw its levels.</p></noscript>
<main class="report">
${MISSING}
${VIEWER}
${OVERVIEW}
</main>
<footer class="quiet keys">
  <span><kbd>Space</kbd> play</span> <span><kbd>←</kbd><kbd>→</kbd> step</span>
  <span><kbd>Home</kbd><kbd>End</kbd> jump</span> <span><kbd>P</kbd><kbd>N</kbd> level</span>
  <span><kbd>D</kbd> dead squares</span>
</footer>
`;
}
