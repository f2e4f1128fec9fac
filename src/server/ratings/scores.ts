// Each player's score on each leaderboard. It is worked out when a player changes, so that reading a board costs the same for
// any number of players.

import { establishedUntil, isValidRating } from '../../online/glicko.ts';
import { type BoardName, boardName } from '../../protocol/players.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Database, Player, Tables } from '../platform/database/tables.ts';
import { type Category, storedRating } from '../players/categories.ts';
import type { LockedPlayers } from '../players/players.ts';

const ACTIVE_MS = 30 * 86_400_000;
/** Two accounts that play only each other can give one of them any rating. */
const OPPONENTS_NEEDED = 5;

type LeaderboardScores = Pick<Player, `${BoardName}_merit` | 'relist_at'>;

/** The categories that have a leaderboard, and the column in which each keeps a player's opponents. */
const OPPONENTS = { live: 'opponents', swap2: 'swap2_opponents' } as const;
type Ranked = keyof typeof OPPONENTS;

const opponentsOf = (player: Player, category: Ranked): string[] =>
  String(player[OPPONENTS[category]]).match(/\S+/g) ?? [];

/** The change to a player's opponents after a rated game. */
export function opponentsAfter(player: Player, category: Category, opponentId: string): Partial<Player> {
  if (category === 'slow') return {};
  return {
    [OPPONENTS[category]]: [...new Set([...opponentsOf(player, category), opponentId])]
      .slice(0, OPPONENTS_NEEDED)
      .join(' '),
  };
}

/** Null for a damaged figure, which the column could not hold. */
const asScore = (value: number): number | null => (value === (value | 0) ? value : null);

/** The player's score among the established or among the provisional, and until when that holds. */
function ratingScoresOf(player: Player, category: Ranked, mayBeListed: boolean, now: number) {
  const stored = storedRating(player, category);
  const { rated_at } = stored;
  const activeUntil = rated_at === null ? 0 : rated_at + ACTIVE_MS;
  const until = rated_at === null ? 0 : Math.min(activeUntil, establishedUntil({ ...stored, rated_at }));
  const isActive = mayBeListed && isValidRating(stored) && now < activeUntil;
  const isEstablished = isActive && now < until && opponentsOf(player, category).length >= OPPONENTS_NEEDED;
  return {
    established: isEstablished ? Math.round(stored.rating) : null,
    provisional: isActive && !isEstablished ? Math.round(stored.rating) : null,
    until: isEstablished ? until : isActive ? activeUntil : Infinity,
  };
}

/** A score is stored as a `merit`. A higher one is better, and equal players share a place. */
export function leaderboardScoresOf(player: Player, now: number): LeaderboardScores {
  const isPublic = player.banned_at === null && player.name_key !== null && !player.confined_to;
  const mayBeListed = isPublic && !player.is_bot;
  const bot = ratingScoresOf(player, 'live', isPublic && !mayBeListed, now);
  const live = ratingScoresOf(player, 'live', mayBeListed, now);
  const swap2 = ratingScoresOf(player, 'swap2', mayBeListed, now);
  const hasPoints = mayBeListed && player.points > 0;
  const until = Math.min(live.until, swap2.until, bot.until);
  return {
    rating_merit: live.established,
    provisional_merit: live.provisional,
    swap2_merit: swap2.established,
    swap2_provisional_merit: swap2.provisional,
    best_merit: hasPoints ? asScore(player.best_points * 1000 - player.best_moves) : null,
    points_merit: hasPoints ? asScore(player.points) : null,
    // There are too few bots to ask for five opponents.
    bots_merit: bot.established ?? bot.provisional,
    relist_at: until === Infinity ? null : until,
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
    for (const board of boardName.options) {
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
