import './header.css';
import { signal } from '@preact/signals';
import { useLocation } from 'preact-iso';
import { withBotLabel } from '../../protocol/bot-label.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { account } from '../session/session.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { Icon } from '../ui/Icon.tsx';
import { dismissNotice, notices } from '../ui/notices.ts';
import { online } from './chunks.ts';
import logo from './logo.svg';

/** Floats over the header, so that it neither moves nor covers the board. */
function Notice() {
  const [notice] = notices.value;
  if (!notice) return null;
  return (
    <div class="notice" role="alert">
      <p>{messages().notices[notice]}</p>
      <button
        type="button"
        class="icon-button"
        data-dismisses
        aria-label={messages().app.dismiss}
        onClick={dismissNotice}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}

const wideScreen = matchMedia('(min-width: 1000px) and (min-height: 500px)');
const isWide = signal(wideScreen.matches);
wideScreen.addEventListener('change', () => {
  isWide.value = wideScreen.matches;
});

const NEED_SERVER: readonly string[] = [PAGES.online, PAGES.leaderboard, PAGES.account];

/** On a phone, the home page has these links. */
function Navigation() {
  const t = messages();
  const { path } = useLocation();
  const links = [
    [PAGES.computer, t.computer.name],
    [PAGES.ladder, t.ladder.title],
    [PAGES.online, t.history.kinds.online],
    [PAGES.learn, t.learn.title],
    [PAGES.puzzles, t.puzzles.title],
    [PAGES.analysis, t.analysis.title],
    [PAGES.history, t.history.title],
    [PAGES.leaderboard, t.players.leaderboard],
    [PAGES.account, account.value ? withBotLabel(account.value) : t.account.modes.login],
  ] as const;
  // An online game offers no way to the engine.
  return (
    <nav>
      {links
        .filter(([href]) => !IS_SINGLE_FILE || !NEED_SERVER.includes(href))
        .filter(([href]) => href !== PAGES.analysis || !path.startsWith(pathTo('game', '')))
        .map(([href, label]) => (
          <a key={href} href={href} aria-current={path === href && 'page'}>
            {label}
          </a>
        ))}
    </nav>
  );
}

export function Header() {
  const t = messages();
  const { sound } = settings.value;
  const ActiveGameLink = online.chunk.value?.ActiveGameLink;
  return (
    <header class="header">
      <a class="brand" href={PAGES.home} aria-label={t.app.home}>
        <img src={logo} alt="" width={28} height={28} />
        Senk
      </a>
      {isWide.value && <Navigation />}
      {ActiveGameLink && <ActiveGameLink />}
      <button
        type="button"
        class="icon-button"
        aria-label={t.settings.sound}
        title={t.settings.sound}
        aria-pressed={sound}
        onClick={() => changeSettings({ sound: !sound })}
      >
        <Icon name={sound ? 'sound' : 'muted'} />
      </button>
      <a class="icon-button" href={PAGES.settings} aria-label={t.settings.title} title={t.settings.title}>
        <Icon name="settings" />
      </a>
      <Notice />
    </header>
  );
}
