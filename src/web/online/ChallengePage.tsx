import { useEffect } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import type { Challenge } from '../../protocol/challenges.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { SIDES } from '../../rules/board.ts';
import { type Query, useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import { isConfirmed, me, refreshMe } from '../session/session.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { ReceivedChallenge } from './ReceivedChallenge.tsx';
import { SentChallenge } from './SentChallenge.tsx';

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
  useEffect(() => void refreshMe(), [challenge?.id, challenge?.gameId]);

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
  const View = challenge.sender.id === me.value?.id ? SentChallenge : ReceivedChallenge;
  return <View key={challenge.id} challenge={challenge} reload={reload} />;
}
