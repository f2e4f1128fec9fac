// The shared style sheets come first, so that a feature's own rules override them.
import '../ui/base.css';
import '../ui/controls.css';
import '../ui/layout.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { recordEarlierWins } from '../ladder/record.ts';
import { registerServiceWorker } from '../offline/register.ts';
import { startAdoptingProgress } from '../progress/progress.ts';
import { startMovingEarlierResults } from '../puzzles/state.ts';
import { resumeSession, storedSession } from '../session/session.ts';
import { syncAppearance } from '../settings/appearance.ts';
import { startLanguage } from '../settings/language.ts';
import { loadStorage } from '../storage/device.ts';
import { guardGestures } from '../ui/gestures.ts';
import { restoreScrollOnBack } from '../ui/history-state.ts';
import { App, Unreachable } from './App.tsx';
import { online, study } from './chunks.ts';

const root = document.getElementById('app') as HTMLElement;

/** A guide arrives prerendered. Its HTML stays until the app has what it needs to render the same page. */
async function prepare(): Promise<void> {
  await loadStorage();
  await startLanguage();
  if (root.firstChild) await (await study.load()).loadLessons();
}

prepare().then(
  () => {
    syncAppearance();
    recordEarlierWins();
    startMovingEarlierResults();
    startAdoptingProgress();
    root.textContent = '';
    render(<App />, root);
    guardGestures(root);
    restoreScrollOnBack();
    if (IS_SINGLE_FILE) return;
    resumeSession();
    // A page that needs the chunk reports a failure to load it.
    effect(() => void (storedSession.state.value.hasSession && online.load().catch(() => {})));
    if (import.meta.env.PROD) void registerServiceWorker(online.chunk);
  },
  () => root.firstChild ?? render(<Unreachable />, root),
);
