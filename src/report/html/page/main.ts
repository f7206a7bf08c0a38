import { byId } from './dom.ts';
import { showHeading } from './heading.ts';
import { keepViewAcrossLoads } from './kept-view.ts';
import { type ReportLevel, readLevels } from './levels.ts';
import { LevelNavigation } from './navigation.ts';
import { Overview } from './overview.ts';
import { listenForShortcuts, PLAYBACK_SHORTCUTS } from './shortcuts.ts';
import { switchTheme } from './theme.ts';
import { Viewer } from './viewer.ts';

const levels = readLevels();
showHeading(levels);
const viewer = new Viewer();
const overview = new Overview(levels, (level: ReportLevel): void => navigation.open(level));
const navigation: LevelNavigation = new LevelNavigation(levels, viewer, overview);
keepViewAcrossLoads(viewer, overview);
listenForShortcuts({ ...PLAYBACK_SHORTCUTS, p: 'previous-level', n: 'next-level', d: 'show-dead' });
byId('theme').onclick = switchTheme;
