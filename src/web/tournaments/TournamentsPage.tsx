import { useLocation } from 'preact-iso';
import { PAGES } from '../../protocol/pages.ts';
import type { TournamentList as List } from '../../protocol/tournaments.ts';
import { useQuery } from '../api/hooks.ts';
import { schoolMessages } from '../messages/school.ts';
import { isSignedIn, me } from '../session/session.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { CodeForm } from './CodeForm.tsx';
import { NewTournament } from './NewTournament.tsx';
import { TournamentList } from './status.tsx';
import { SignInLink } from './widgets.tsx';

function Lists() {
  const t = schoolMessages().tournaments;
  const own = useQuery<List>(me.value ? 'me/tournaments' : undefined).value?.tournaments ?? [];
  const listed = useQuery<List>('tournaments');
  const open = listed.value?.tournaments;
  return (
    <>
      {own.length > 0 && <h2>{t.own}</h2>}
      {own.length > 0 && <TournamentList tournaments={own} />}
      {!me.value?.confined && (
        <>
          <h2>{t.listed}</h2>
          {!open ? (
            <Pending {...listed} />
          ) : open.length > 0 ? (
            <TournamentList tournaments={open} />
          ) : (
            <p class="muted">{t.none}</p>
          )}
        </>
      )}
    </>
  );
}

/** The lists; or with `?new`, the form that makes one. */
export function TournamentsPage() {
  const { tournaments: t, online } = schoolMessages();
  if ('new' in useLocation().query) {
    return (
      <Page key="new" title={t.make} class="narrow school">
        {isSignedIn() ? <NewTournament /> : <SignInLink>{t.signInToMake}</SignInLink>}
      </Page>
    );
  }
  return (
    <Page title={online.tournaments} class="narrow school">
      <CodeForm />
      <a class="button primary" href={`${PAGES.tournaments}?new`}>
        <Icon name="plus" />
        {t.make}
      </a>
      <Lists />
    </Page>
  );
}
