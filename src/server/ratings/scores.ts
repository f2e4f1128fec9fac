// Each player's score on each leaderboard. It is worked out when a player changes, so that reading a board costs the same for
// any number of players.

import { establishedUntil, isValidRating } from '../../online/glicko.ts';
import type { BoardName } from '../../protocol/players.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Database, Player, Tables } from '../platform/database/tables.ts';
import type { LockedPlayers } from '../players/players.ts';

const ACTIVE_MS = 30 * 86_400_000;
/** Two accounts that play only each other can give one of them any rating. */
const OPPONENTS_NEEDED = 5;
const BOARDS: readonly BoardName[] = ['rating', 'provisional', 'best', 'points'];

type LeaderboardScores = Pick<Player, `${BoardName}_merit` | 'relist_at'>;

const opponentsOf = ({ opponents }: Player): string[] => String(opponents).match(/\S+/g) ?? [];

/** A player's `opponents` after a rated game. */
export const opponentsAfter = (player: Player, opponentId: string): string =>
  [...new Set([...opponentsOf(player), opponentId])].slice(0, OPPONENTS_NEEDED).join(' ');

/** Null for a damaged figure, which the column could not hold. */
const asScore = (value: number): number | null => (value === (value | 0) ? value : null);

/** A score is stored as a `merit`. A higher one is better, and equal players share a place. */
export function leaderboardScoresOf(player: Player, now: number): LeaderboardScores {
  const { rated_at, banned_at, name_key } = player;
  const mayBeListed = banned_at === null && name_key !== null;
  const activeUntil = rated_at === null ? 0 : rated_at + ACTIVE_MS;
  const until = rated_at === null ? 0 : Math.min(activeUntil, establishedUntil({ ...player, rated_at }));
  const isActive = mayBeListed && isValidRating(player) && now < activeUntil;
  const isRated = isActive && now < until && opponentsOf(player).length >= OPPONENTS_NEEDED;
  const hasPoints = mayBeListed && player.points > 0;
  return {
    rating_merit: isRated ? Math.round(player.rating) : null,
    provisional_merit: isActive && !isRated ? Math.round(player.rating) : null,
    best_merit: hasPoints ? asScore(player.best_points * 1000 - player.best_moves) : null,
    points_merit: hasPoints ? asScore(player.points) : null,
    relist_at: isRated ? until : isActive ? activeUntil : null,
  };
}

const addCount = prepared((db, { board, merit, players }: Tables['merits']) =>
  db
    .insertInto('merits')
    .values({ board, merit, players })
    .onConflict((conflict) =>
      conflict.columns(['board', 'merit']).doUpdateSet((row) => ({ players: row('merits.players', '+', players) })),
    ),
);

const updates = new Map<string, (trx: Database, player: Player) => Promise<unknown>>();

/** Only the columns that changed are written, which spares the indexes of the others. */
function updateOf(columns: readonly (keyof Player)[]) {
  const update =
    updates.get(String(columns)) ??
    prepared((db, player: Player) =>
      db
        .updateTable('players')
        .set(Object.fromEntries(columns.map((column) => [column, player[column]])))
        .where('id', '=', player.id),
    );
  updates.set(String(columns), update);
  return update;
}

/** Stores what has changed in the players, and keeps the leaderboards in step. Call it last in its transaction. */
export async function savePlayers(trx: Database, players: LockedPlayers, now: number): Promise<void> {
  const counts = new Map<string, Tables['merits']>();
  const count = (board: BoardName, merit: number | null, change: number) => {
    const key = `${board} ${merit}`;
    if (merit !== null) counts.set(key, { board, merit, players: (counts.get(key)?.players ?? 0) + change });
  };
  for (const { before, after } of players.changes()) {
    const scores = leaderboardScoresOf(after, now);
    const row = Object.assign({}, after, scores);
    // A count that was damaged comes out as NaN, and writing that would fail the other player's change too.
    const changed = (Object.keys(row) as (keyof Player)[]).filter(
      (column) => row[column] !== before[column] && !Number.isNaN(row[column]),
    );
    if (changed.length === 0) continue;
    await updateOf(changed)(trx, row);
    for (const board of BOARDS) {
      count(board, before[`${board}_merit`], -1);
      count(board, scores[`${board}_merit`], 1);
    }
  }
  // In one order everywhere, so that two transactions cannot each wait for the other.
  for (const key of [...counts.keys()].sort()) {
    const change = counts.get(key);
    if (change?.players) await addCount(trx, change);
  }
}
