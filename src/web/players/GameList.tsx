import './players.css';
import { pathTo } from '../../protocol/pages.ts';
import type { GamePage, GameSummary } from '../../protocol/players.ts';
import { SIDES } from '../../rules/board.ts';
import { useLoaded } from '../api/hooks.ts';
import { Mark } from '../board/Mark.tsx';
import { words } from '../messages/language.ts';
import { describeOutcome } from '../play/status.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { useRemembered } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { describeTerms, nameOf, ratingOf } from './names.ts';

/** With a `viewerId`, it says how the game went for that player. */
export function GameEntry({ game, viewerId }: { game: GameSummary; viewerId?: string }) {
  const t = words();
  const { players, result } = game;
  const fate = !result?.winner ? 'drawn' : players[result.winner].id === viewerId ? 'won' : 'lost';
  return (
    <li>
      <a href={pathTo('game', game.id)}>
        <span>
          {SIDES.map((side) => (
            <b key={side} class="named">
              <Mark side={side} /> <bdi>{nameOf(players[side])}</bdi> <small>{ratingOf(players[side])}</small>
            </b>
          ))}
          <small>
            {describeTerms(game.control, game.rated)} ·{' '}
            {result ? t.date(new Date(game.startedAt)) : t.moves(game.plies)}
          </small>
          {result && <small>{describeOutcome(result)}</small>}
        </span>
        {result && <strong class={fate}>{t.players.fates[fate]}</strong>}
        <Icon name="next" />
      </a>
    </li>
  );
}

/** A player's finished games, a page at a time. */
export function GameList({ path, viewerId }: { path: string; viewerId: string }) {
  const t = words();
  const [earlier, setEarlier] = useRemembered<GamePage>(`games of ${viewerId}`, { games: [], next: null });
  const page = useLoaded<GamePage>(earlier.next ? `${path}?before=${earlier.next}` : path);
  const games = [...earlier.games, ...(page.value?.games ?? [])];
  const next = page.value?.next;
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
      {!page.value ? <Pending {...page} /> : games.length === 0 && <p class="quiet">{t.players.noGames}</p>}
      {next && (
        <button type="button" class="button" onClick={() => setEarlier({ games, next })}>
          {t.history.more}
        </button>
      )}
    </>
  );
}
