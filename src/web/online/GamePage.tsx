import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useRoute } from 'preact-iso';
import type { Snapshot } from '../../protocol/game.ts';
import { useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import { addGameInPlay, refreshMe } from '../session/session.ts';
import { slowGames } from '../slow/games.ts';
import { isStale } from '../slow/turns.ts';
import { useSlowGame } from '../slow/viewed-game.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { LiveGameScreen } from './LiveGameScreen.tsx';
import { liveGames, viewGame } from './live-game.ts';
import { takeFreshPairing } from './lobby.ts';
import { SlowGameScreen } from './SlowGameScreen.tsx';

const LATE_SOCKET_MS = 3000;

export function GamePage() {
  const { id = '' } = useRoute().params;
  const live = liveGames.value.find((own) => own.id === id);
  const latest = live?.latest.value;
  const isFreshPairing = useMemo(() => takeFreshPairing(id), [id]);
  const [lateId, setLateId] = useState<string>();
  // A socket cannot say why it failed to open, so the game is also asked for, once. One that the lobby has just made
  // surely exists, so it is asked for only if its socket is late. A slow game that is on the device needs no asking.
  const isAsked = useMemo(() => !slowGames.peek()[id], [id]) && (!isFreshPairing || (lateId === id && !latest));
  const query = useQuery<Snapshot>(isAsked ? `games/${encodeURIComponent(id)}` : undefined);
  const isMissing = query.failure === 'not-found' || query.failure === 'malformed';
  useLayoutEffect(() => (isMissing ? undefined : viewGame(id)), [id, isMissing]);
  useEffect(() => {
    if (!isFreshPairing) return void (slowGames.peek()[id] || refreshMe());
    addGameInPlay(id);
    const timer = setTimeout(() => setLateId(id), LATE_SOCKET_MS);
    return () => clearTimeout(timer);
  }, [id]);
  const slow = useSlowGame(id, latest?.snapshot ?? query.value);
  if (slow) return <SlowGameScreen key={id} {...slow} isStale={isStale.value && !live?.socket.isConnected.value} />;
  if (live && latest) return <LiveGameScreen key={id} live={live} {...latest} />;
  return (
    <Page title={messages().online.title} class="narrow">
      <Pending {...query} failure={isMissing ? 'not-found' : query.failure} />
    </Page>
  );
}
