import './shell/base.css';
import { render } from 'preact';
import { resumeSession } from './account/session.ts';
import { sendWins } from './account/wins.ts';
import { startLanguage } from './messages/language.ts';
import { keepOffline } from './offline/register.ts';
import { resumeGames } from './online/resume.ts';
import { followAppearance } from './settings/appearance.ts';
import { App, Unreachable } from './shell/App.tsx';
import { guardGestures } from './shell/gestures.ts';
import { keepScroll } from './shell/place.ts';
import { loadStorage } from './storage/device.ts';
import { loadStudy } from './study/load.tsx';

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
