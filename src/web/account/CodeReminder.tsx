import './account.css';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { account } from '../session/session.ts';

/** Shown until the player says that they have kept their recovery code. */
export function CodeReminder() {
  if (!account.value?.recoveryCodeUnconfirmed) return null;
  return (
    <a class="button reminder" href={PAGES.account}>
      {messages().account.codeAsk}
    </a>
  );
}
