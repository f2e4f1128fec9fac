import { useEffect, useState } from 'preact/hooks';
import type { GamePage } from '../../protocol/players.ts';
import { codeOf, request } from '../api/http.ts';
import type { FailureCode } from '../messages/failures.ts';
import { words } from '../messages/language.ts';
import { GameEntry } from '../players/GameList.tsx';
import { Pending } from '../ui/ErrorMessage.tsx';
import { useRemembered } from '../ui/history-state.ts';
import { isLobbyUp } from './lobby.ts';

const REFRESH_MS = 30_000;
const FIRST = 8;
const MORE = 20;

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
export function LiveList() {
  const t = words();
  const [shown, setShown] = useRemembered('shown', FIRST);
  const [{ list, failure }, setState] = useState<{ list?: GamePage; failure?: FailureCode }>({});
  const [round, setRound] = useState(0);
  const reload = () => setRound((count) => count + 1);
  // A socket that has just opened after a failure, or has just closed, is news of the network.
  const isUp = isLobbyUp.value;
  useEffect(() => void (isUp ? failure && reload() : list && reload()), [isUp]);
  useEffect(() => {
    let isWanted = true;
    loadGames(shown).then(
      (loaded) => isWanted && setState({ list: loaded }),
      (error) => isWanted && setState({ failure: codeOf(error) }),
    );
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [shown, round]);

  if (!list) return <Pending failure={failure} reload={reload} />;
  if (list.games.length === 0) return <p class="quiet">{t.online.noLiveGames}</p>;
  return (
    <>
      <ul class="card games">
        {list.games.slice(0, shown).map((game) => (
          <GameEntry key={game.id} game={game} />
        ))}
      </ul>
      {(list.next || list.games.length > shown) && (
        <button type="button" class="button" onClick={() => setShown(shown < MORE ? MORE : shown + MORE)}>
          {t.history.more}
        </button>
      )}
    </>
  );
}
