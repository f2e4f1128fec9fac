import { Fragment } from 'preact';
import { useEffect } from 'preact/hooks';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { PushChoices } from '../push/PushChoices.tsx';
import { me, refreshMe } from '../session/session.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { ChallengeList, GuestWarning, TurnList } from './TurnList.tsx';
import { isStale, turns, useFreshTurns } from './turns.ts';

export function SlowGamesPage() {
  const t = messages();
  useFreshTurns();
  // The session's cookie may have outlived the device's storage.
  useEffect(() => void (me.value === undefined && refreshMe()), []);
  const { own, theirs, finished } = turns.value;
  const sections = [
    [t.slow.yourTurn(own.length), own],
    [t.slow.finished, finished],
    [t.slow.theirTurn(theirs.length), theirs],
  ] as const;
  return (
    <Page title={t.slow.title} class="narrow">
      {isStale.value && <p class="muted">{t.slow.stale}</p>}
      <ChallengeList />
      {sections
        .filter(([, games]) => games.length > 0)
        .map(([title, games]) => (
          <Fragment key={title}>
            <h2>{title}</h2>
            <TurnList games={games} />
          </Fragment>
        ))}
      {own.length + theirs.length > 0 ? <GuestWarning /> : <p>{t.slow.about}</p>}
      <a class="button" href={PAGES.invite}>
        <Icon name="link" />
        {t.challenge.invite}
      </a>
      <a class="button" href={PAGES.online}>
        <Icon name="globe" />
        {t.slow.open}
      </a>
      <PushChoices />
    </Page>
  );
}
