import './header.css';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { ActiveGameLink } from '../online/ActiveGameLink.tsx';
import { changeSettings, settings } from '../storage/settings.ts';
import { Icon } from '../ui/Icon.tsx';
import { dismissNotice, notices } from '../ui/notices.ts';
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

export function Header() {
  const t = messages();
  const { sound } = settings.value;
  return (
    <header class="header">
      <a class="brand" href={PAGES.home} aria-label={t.app.home}>
        <img src={logo} alt="" width={28} height={28} />
        Senk
      </a>
      <ActiveGameLink />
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
