import { useEffect } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import type { Challenge } from '../../protocol/challenges.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { PAGES, pathOfLesson, pathTo } from '../../protocol/pages.ts';
import { opponent, SIDES } from '../../rules/board.ts';
import { type Query, useMutation, useQuery } from '../api/hooks.ts';
import { failureOf, request } from '../api/http.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { describeTerms, nameOf, ratingOf } from '../players/names.ts';
import { ensureSession, fetchMe, isConfirmed, isSignedIn, me, refreshMe, returnTo } from '../session/session.ts';
import { ErrorMessage, Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { Share } from '../ui/Share.tsx';
import { isLobbyConnected, openChallenges } from './lobby.ts';
import { QrCode } from './QrCode.tsx';

interface Props {
  challenge: Challenge;
  reload(): void;
}

/** A challenge may have been accepted or cancelled since the page was drawn. Loading it again shows which. */
const reloadIfGone = (reload: () => void) => (error: unknown) => {
  if (failureOf(error) !== 'not-found' && failureOf(error) !== 'challenge-taken') throw error;
  reload();
};

function Sent({ challenge, reload }: Props) {
  const { id, clock, rated } = challenge;
  const t = messages().challenge;
  const { route } = useLocation();
  const mutation = useMutation();
  useEffect(() => {
    if (!openChallenges.value.some((open) => open.id === id))
      openChallenges.value = [...openChallenges.value, challenge];
  }, []);
  // The sender is usually away in a chat app when the friend accepts.
  const isConnected = isLobbyConnected.value;
  useEffect(() => void (isConnected && reload()), [isConnected]);
  const cancel = async () => {
    await request(`challenges/${id}/cancel`, {});
    openChallenges.value = openChallenges.value.filter((open) => open.id !== id);
    route(PAGES.online, true);
  };
  return (
    <Page title={t.invite} class="narrow">
      <p role="status">
        <b>{describeTerms(clock, rated)}.</b> {t.sent}
      </p>
      <QrCode text={location.origin + pathTo('challenge', id)} />
      <Share
        url={location.origin + pathTo('challenge', id)}
        label={messages().challenge.link}
        text={messages().challenge.shareText}
      />
      <ErrorMessage failure={mutation.failure} />
      <button type="button" class="button" onClick={() => mutation.run(() => cancel().catch(reloadIfGone(reload)))}>
        {t.cancel}
      </button>
    </Page>
  );
}

function Received({ challenge: { id, sender, clock, rated, side }, reload }: Props) {
  const t = messages();
  const { route, path } = useLocation();
  const mutation = useMutation();
  const accept = async () => {
    // A game may have begun on another device since the page was drawn.
    if ((await fetchMe())?.playing.length) return;
    await ensureSession();
    route(pathTo('game', (await request<{ gameId: string }>(`challenges/${id}/accept`, {})).gameId), true);
  };
  const [gameId] = me.value?.playing ?? [];
  const saveReturnPath = () => {
    returnTo.value = path;
  };
  return (
    <Page title={t.challenge.from(nameOf(sender))} class="narrow missing">
      <p>
        {[
          describeTerms(clock, rated),
          rated && `${t.players.boards.rating} ${ratingOf(sender)}`,
          side && t.challenge.youPlay(sideName(opponent(side))),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <ErrorMessage failure={mutation.failure} />
      {gameId ? (
        <>
          <ErrorMessage failure="already-playing" />
          <a class="button primary" href={pathTo('game', gameId)}>
            {t.online.continueGame}
          </a>
        </>
      ) : rated && !isSignedIn() ? (
        <a class="button primary" href={PAGES.account} onClick={saveReturnPath}>
          {t.challenge.signIn}
        </a>
      ) : (
        <button
          type="button"
          class="button primary"
          onClick={() => mutation.run(() => accept().catch(reloadIfGone(reload)))}
        >
          {t.challenge.accept}
        </button>
      )}
      <p class="muted">{t.learn.goal}</p>
      <a class="link" href={pathOfLesson('rules')}>
        {t.learn.rules}
      </a>
    </Page>
  );
}

/** A challenge that has been accepted leads its two players to their game. Anyone else is told first. */
function Accepted({ gameId }: { gameId: string }) {
  const t = messages();
  const { route } = useLocation();
  const game = useQuery<Snapshot>(`games/${gameId}`);
  const players = isConfirmed.value ? game.value?.players : undefined;
  const isOwn = SIDES.some((side) => players && players[side].id === me.value?.id);
  useEffect(() => void (isOwn && route(pathTo('game', gameId), true)), [isOwn]);
  if (!players || isOwn) return <LoadingPage {...game} />;
  return (
    <Page title={t.challenge.taken} class="narrow missing">
      <a class="button primary" href={PAGES.online}>
        {t.online.title}
      </a>
      <a class="button" href={pathTo('game', gameId)}>
        {t.challenge.watch}
      </a>
    </Page>
  );
}

function LoadingPage(query: Query<unknown>) {
  return (
    <Page title={messages().online.title} class="narrow missing">
      <Pending {...query} />
    </Page>
  );
}

export function ChallengePage() {
  const query = useQuery<Challenge>(`challenges/${encodeURIComponent(useRoute().params.id ?? '')}`);
  const { value: challenge, reload } = query;
  useEffect(() => void refreshMe(), [challenge]);

  if (query.failure === 'not-found' || query.failure === 'malformed') {
    return (
      <Page title={messages().challenge.gone} class="narrow missing">
        <a class="button primary" href={PAGES.online}>
          {messages().online.title}
        </a>
      </Page>
    );
  }
  if (!challenge || !isConfirmed.value) return <LoadingPage {...query} />;
  if (challenge.gameId) return <Accepted gameId={challenge.gameId} />;
  const View = challenge.sender.id === me.value?.id ? Sent : Received;
  return <View challenge={challenge} reload={reload} />;
}
