import { useEffect } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import type { Challenge } from '../../protocol/lobby.ts';
import { PAGES, pathOfLesson, pathTo } from '../../protocol/pages.ts';
import { opponent } from '../../rules/board.ts';
import { beSomeone, isSignedIn, me, refreshMe, returnTo } from '../account/session.ts';
import { words } from '../messages/language.ts';
import { describeTerms, nameOf, ratingOf } from '../players/names.ts';
import { sideName } from '../settings/appearance.ts';
import { Page } from '../shell/Page.tsx';
import { request, useLoaded, useTask } from './api.ts';
import { hasChallenged, isLobbyUp } from './lobby.ts';
import { QrCode, Share } from './Share.tsx';
import { Pending, Trouble } from './Trouble.tsx';

function Sent({ id, clock, rated, reload }: Challenge & { reload(): void }) {
  const t = words().challenge;
  const { route } = useLocation();
  const task = useTask();
  useEffect(() => {
    hasChallenged.value = true;
  }, []);
  // The sender is usually away in a chat app when the friend accepts.
  const isUp = isLobbyUp.value;
  useEffect(() => void (isUp && reload()), [isUp]);
  const cancel = async () => {
    await request(`challenges/${id}/cancel`, {});
    hasChallenged.value = false;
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
      <button type="button" class="button" onClick={() => task.run(cancel)}>
        {t.cancel}
      </button>
    </Page>
  );
}

function Received({ id, sender, clock, rated, side }: Challenge) {
  const t = words();
  const { route, path } = useLocation();
  const task = useTask();
  const accept = async () => {
    await beSomeone();
    route(pathTo('game', (await request<{ gameId: string }>(`challenges/${id}/accept`, {})).gameId), true);
  };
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
      {rated && !isSignedIn() ? (
        <a class="button primary" href={PAGES.account} onClick={rememberWay}>
          {t.challenge.signIn}
        </a>
      ) : (
        <button type="button" class="button primary" onClick={() => task.run(accept)}>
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

export function ChallengePage() {
  const t = words().challenge;
  const { route } = useLocation();
  const loaded = useLoaded<Challenge>(`challenges/${encodeURIComponent(useRoute().params.id ?? '')}`);
  const challenge = loaded.value;
  useEffect(() => void refreshMe(), [challenge]);
  const gameId = challenge?.gameId;
  useEffect(() => {
    if (gameId) route(pathTo('game', gameId), true);
  }, [gameId]);

  if (challenge && !gameId && me.value !== undefined) {
    return challenge.sender.id === me.value?.id ? (
      <Sent {...challenge} reload={loaded.reload} />
    ) : (
      <Received {...challenge} />
    );
  }
  return (
    <Page title={loaded.failure === 'not-found' ? t.gone : words().online.title} class="narrow missing">
      {loaded.failure === 'not-found' ? (
        <a class="button primary" href={PAGES.online}>
          {words().online.title}
        </a>
      ) : (
        <Pending {...loaded} />
      )}
    </Page>
  );
}
