import { useEffect, useState } from 'preact/hooks';
import type { GamePage } from '../../protocol/players.ts';
import { failureOf, request } from '../api/http.ts';
import type { FailureCode } from '../messages/failures.ts';
import { messages } from '../messages/language.ts';
import { GameEntry } from '../players/GameList.tsx';
import { Pending } from '../ui/ErrorMessage.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { isLobbyConnected } from './lobby.ts';

const REFRESH_MS = 30_000;
const FIRST_PAGE_SIZE = 8;
const PAGE_SIZE = 20;

/** At least `count` of the newest games, if there are so many. */
async function loadGames(count: number): Promise<GamePage> {
  let { games, next } = await request<GamePage>('games');
  while (next && games.length < count) {
    const page = await request<GamePage>(`games?before=${encodeURIComponent(next)}`);
    [games, next] = [[...games, ...page.games], page.next];
  }
  return { games, next };
}

/** The games being played. All that are shown are fetched again together, so that none that has ended stays. */
export function LiveGameList() {
  const t = messages();
  const [shown, setShown] = useHistoryState('shown', FIRST_PAGE_SIZE);
  const [{ list, failure }, setState] = useState<{ list?: GamePage; failure?: FailureCode }>({});
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((count) => count + 1);
  // Reloads when the network seems to have changed: the socket has opened after a failed load, or has closed.
  const isConnected = isLobbyConnected.value;
  useEffect(() => void (isConnected ? failure && reload() : list && reload()), [isConnected]);
  useEffect(() => {
    let isActive = true;
    loadGames(shown).then(
      (loaded) => isActive && setState({ list: loaded }),
      (error) => isActive && setState({ failure: failureOf(error) }),
    );
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => {
      isActive = false;
      clearInterval(timer);
    };
  }, [shown, attempt]);

  if (!list) return <Pending failure={failure} reload={reload} />;
  if (list.games.length === 0) return <p class="muted">{t.online.noLiveGames}</p>;
  return (
    <>
      <ul class="card games">
        {list.games.slice(0, shown).map((game) => (
          <GameEntry key={game.id} game={game} />
        ))}
      </ul>
      {(list.next || list.games.length > shown) && (
        <button
          type="button"
          class="button"
          onClick={() => setShown(shown < PAGE_SIZE ? PAGE_SIZE : shown + PAGE_SIZE)}
        >
          {t.history.more}
        </button>
      )}
    </>
  );
}
