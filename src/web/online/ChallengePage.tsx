import { useEffect } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import type { Snapshot } from '../../protocol/game.ts';
import type { Challenge } from '../../protocol/lobby.ts';
import { PAGES, pathOfLesson, pathTo } from '../../protocol/pages.ts';
import { opponent, SIDES } from '../../rules/board.ts';
import { type Loaded, useLoaded, useTask } from '../api/hooks.ts';
import { codeOf, request } from '../api/http.ts';
import { sideName } from '../board/theme.ts';
import { words } from '../messages/language.ts';
import { describeTerms, nameOf, ratingOf } from '../players/names.ts';
import { beSomeone, fetchMe, isConfirmed, isSignedIn, me, refreshMe, returnTo } from '../session/session.ts';
import { Pending, Trouble } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { Share } from '../ui/Share.tsx';
import { isLobbyUp, openChallenges } from './lobby.ts';
import { QrCode } from './QrCode.tsx';

interface Props {
  challenge: Challenge;
  reload(): void;
}

/** A challenge may have been accepted or cancelled since the page was drawn. Loading it again shows which. */
const reloadIfGone = (reload: () => void) => (error: unknown) => {
  if (codeOf(error) !== 'not-found' && codeOf(error) !== 'challenge-taken') throw error;
  reload();
};

function Sent({ challenge, reload }: Props) {
  const { id, clock, rated } = challenge;
  const t = words().challenge;
  const { route } = useLocation();
  const task = useTask();
  useEffect(() => {
    if (!openChallenges.value.some((open) => open.id === id))
      openChallenges.value = [...openChallenges.value, challenge];
  }, []);
  // The sender is usually away in a chat app when the friend accepts.
  const isUp = isLobbyUp.value;
  useEffect(() => void (isUp && reload()), [isUp]);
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
        label={words().challenge.link}
        text={words().challenge.shareText}
      />
      <Trouble failure={task.failure} />
      <button type="button" class="button" onClick={() => task.run(() => cancel().catch(reloadIfGone(reload)))}>
        {t.cancel}
      </button>
    </Page>
  );
}

function Received({ challenge: { id, sender, clock, rated, side }, reload }: Props) {
  const t = words();
  const { route, path } = useLocation();
  const task = useTask();
  const accept = async () => {
    // A game may have begun on another device since the page was drawn.
    if ((await fetchMe())?.playing.length) return;
    await beSomeone();
    route(pathTo('game', (await request<{ gameId: string }>(`challenges/${id}/accept`, {})).gameId), true);
  };
  const [gameId] = me.value?.playing ?? [];
  const rememberWay = () => {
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
      <Trouble failure={task.failure} />
      {gameId ? (
        <>
          <Trouble failure="already-playing" />
          <a class="button primary" href={pathTo('game', gameId)}>
            {t.online.continueGame}
          </a>
        </>
      ) : rated && !isSignedIn() ? (
        <a class="button primary" href={PAGES.account} onClick={rememberWay}>
          {t.challenge.signIn}
        </a>
      ) : (
        <button
          type="button"
          class="button primary"
          onClick={() => task.run(() => accept().catch(reloadIfGone(reload)))}
        >
          {t.challenge.accept}
        </button>
      )}
      <p class="quiet">{t.learn.goal}</p>
      <a class="link" href={pathOfLesson('rules')}>
        {t.learn.rules}
      </a>
    </Page>
  );
}

/** A challenge that has been accepted leads its two players to their game. Anyone else is told first. */
function Used({ gameId }: { gameId: string }) {
  const t = words();
  const { route } = useLocation();
  const game = useLoaded<Snapshot>(`games/${gameId}`);
  const players = isConfirmed.value ? game.value?.players : undefined;
  const isOwn = SIDES.some((side) => players && players[side].id === me.value?.id);
  useEffect(() => void (isOwn && route(pathTo('game', gameId), true)), [isOwn]);
  if (!players || isOwn) return <Loading {...game} />;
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

function Loading(loaded: Loaded<unknown>) {
  return (
    <Page title={words().online.title} class="narrow missing">
      <Pending {...loaded} />
    </Page>
  );
}

export function ChallengePage() {
  const loaded = useLoaded<Challenge>(`challenges/${encodeURIComponent(useRoute().params.id ?? '')}`);
  const { value: challenge, reload } = loaded;
  useEffect(() => void refreshMe(), [challenge]);

  if (loaded.failure === 'not-found' || loaded.failure === 'malformed') {
    return (
      <Page title={words().challenge.gone} class="narrow missing">
        <a class="button primary" href={PAGES.online}>
          {words().online.title}
        </a>
      </Page>
    );
  }
  if (!challenge || !isConfirmed.value) return <Loading {...loaded} />;
  if (challenge.gameId) return <Used gameId={challenge.gameId} />;
  const View = challenge.sender.id === me.value?.id ? Sent : Received;
  return <View challenge={challenge} reload={reload} />;
}
