// The shared style sheets come first, so that a feature's own rules override them.
import '../ui/base.css';
import '../ui/controls.css';
import '../ui/layout.css';
import { render } from 'preact';
import { registerServiceWorker } from '../offline/register.ts';
import { resumeGames } from '../online/resume.ts';
import { startUploadingWins } from '../points/upload.ts';
import { resumeSession } from '../session/session.ts';
import { syncAppearance } from '../settings/appearance.ts';
import { startLanguage } from '../settings/language.ts';
import { loadStorage } from '../storage/device.ts';
import { guardGestures } from '../ui/gestures.ts';
import { restoreScrollOnBack } from '../ui/history-state.ts';
import { App, Unreachable } from './App.tsx';
import { loadStudyPages } from './lazy.tsx';

const root = document.getElementById('app') as HTMLElement;

/** A guide arrives prerendered. Its HTML stays until the app has what it needs to render the same page. */
async function prepare(): Promise<void> {
  await loadStorage();
  await startLanguage();
  if (root.firstChild) await (await loadStudyPages()).loadLessons();
}

prepare().then(
  () => {
    syncAppearance();
    root.textContent = '';
    render(<App />, root);
    guardGestures(root);
    restoreScrollOnBack();
    resumeSession();
    resumeGames();
    startUploadingWins();
    if (import.meta.env.PROD) void registerServiceWorker();
  },
  () => root.firstChild ?? render(<Unreachable />, root),
);
