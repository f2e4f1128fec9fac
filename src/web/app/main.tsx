// The shared style sheets come first, so that a feature's own rules override them.
import '../ui/base.css';
import '../ui/controls.css';
import '../ui/layout.css';
import { render } from 'preact';
import { keepOffline } from '../offline/register.ts';
import { resumeGames } from '../online/resume.ts';
import { sendWins } from '../points/upload.ts';
import { resumeSession } from '../session/session.ts';
import { followAppearance } from '../settings/appearance.ts';
import { startLanguage } from '../settings/language.ts';
import { loadStorage } from '../storage/device.ts';
import { guardGestures } from '../ui/gestures.ts';
import { keepScroll } from '../ui/history-state.ts';
import { App, Unreachable } from './App.tsx';
import { loadStudy } from './lazy.tsx';

const root = document.getElementById('app') as HTMLElement;

/** A guide comes already drawn, and stays as it is until the app can draw the same. */
async function prepare(): Promise<void> {
  await loadStorage();
  await startLanguage();
  if (root.firstChild) await (await loadStudy()).loadLessons();
}

prepare().then(
  () => {
    followAppearance();
    root.textContent = '';
    render(<App />, root);
    guardGestures(root);
    keepScroll();
    resumeSession();
    resumeGames();
    sendWins();
    if (import.meta.env.PROD) void keepOffline();
  },
  () => root.firstChild ?? render(<Unreachable />, root),
);
