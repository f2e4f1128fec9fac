import './players.css';
import { pathTo } from '../../protocol/pages.ts';
import type { GamePage, GameSummary } from '../../protocol/players.ts';
import { SIDES } from '../../rules/board.ts';
import { useQuery } from '../api/hooks.ts';
import { Mark } from '../board/Mark.tsx';
import { messages } from '../messages/language.ts';
import { describeOutcome } from '../play/status.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { describeTerms, nameOf, ratingOf } from './names.ts';

/** With a `viewerId`, it says how the game went for that player. */
export function GameEntry({ game, viewerId }: { game: GameSummary; viewerId?: string | undefined }) {
  const t = messages();
  const { players, result } = game;
  const outcome = !result?.winner ? 'drawn' : players[result.winner].id === viewerId ? 'won' : 'lost';
  return (
    <li>
      <a href={pathTo('game', game.id)}>
        <span>
          {SIDES.map((side) => (
            <b key={side} class="player-name">
              <Mark side={side} /> <bdi>{nameOf(players[side])}</bdi> <small>{ratingOf(players[side])}</small>
            </b>
          ))}
          <small>
            {describeTerms(game.control, game)} · {result ? t.date(new Date(game.startedAt)) : t.moves(game.plies)}
          </small>
          {result && <small>{describeOutcome(result)}</small>}
        </span>
        {result && <strong class={outcome}>{t.players.outcomes[outcome]}</strong>}
        <Icon name="next" />
      </a>
    </li>
  );
}

/** A player's finished games, a page at a time. With no `path`, nothing is asked for. */
export function useGamePages(path: string | undefined, viewerId: string | undefined) {
  const [earlier, setEarlier] = useHistoryState<GamePage>(`games of ${viewerId}`, { games: [], next: null });
  const page = useQuery<GamePage>(path && earlier.next ? `${path}?before=${earlier.next}` : path);
  const games = [...earlier.games, ...(page.value?.games ?? [])];
  const next = page.value?.next;
  return { games, page, more: next ? () => setEarlier({ games, next }) : undefined };
}

export function GameList({ path, viewerId }: { path: string; viewerId: string }) {
  const t = messages();
  const { games, page, more } = useGamePages(path, viewerId);
  return (
    <>
      <h2>{t.players.games}</h2>
      {games.length > 0 && (
        <ul class="card games">
          {games.map((game) => (
            <GameEntry key={game.id} game={game} viewerId={viewerId} />
          ))}
        </ul>
      )}
      {!page.value ? <Pending {...page} /> : games.length === 0 && <p class="muted">{t.players.noGames}</p>}
      {more && (
        <button type="button" class="button" onClick={more}>
          {t.history.more}
        </button>
      )}
    </>
  );
}
