import './header.css';
import { PAGES } from '../../protocol/pages.ts';
import { words } from '../messages/language.ts';
import { Beacon } from '../online/ActiveGameLink.tsx';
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
      <p>{words().notices[notice]}</p>
      <button type="button" class="tool" data-dismisses aria-label={words().shell.dismiss} onClick={dismissNotice}>
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Header() {
  const t = words();
  const { sound } = settings.value;
  return (
    <header class="header">
      <a class="brand" href={PAGES.home} aria-label={t.shell.home}>
        <img src={logo} alt="" width={28} height={28} />
        Senk
      </a>
      <Beacon />
      <button
        type="button"
        class="tool"
        aria-label={t.settings.sound}
        title={t.settings.sound}
        aria-pressed={sound}
        onClick={() => changeSettings({ sound: !sound })}
      >
        <Icon name={sound ? 'sound' : 'muted'} />
      </button>
      <a class="tool" href={PAGES.settings} aria-label={t.settings.title} title={t.settings.title}>
        <Icon name="settings" />
      </a>
      <Notice />
    </header>
  );
}
