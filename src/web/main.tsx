import './shell/base.css';
import { render } from 'preact';
import { startOnline } from './account/wins.ts';
import { startLanguage } from './messages/language.ts';
import { keepOffline } from './offline/register.ts';
import { followAppearance } from './settings/appearance.ts';
import { App, Unreachable } from './shell/App.tsx';

const root = document.getElementById('app') as HTMLElement;

startLanguage().then(
  () => {
    followAppearance();
    render(<App />, root);
    startOnline();
    if (import.meta.env.PROD) void keepOffline();
  },
  () => render(<Unreachable />, root),
);
