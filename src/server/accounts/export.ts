// A player's download of all that is stored about them.

import type { Timeouts } from '../../online/fair-play.ts';
import { exportClasses } from '../classes/classes.ts';
import { gamesOf } from '../games/by-player.ts';
import { snapshotOf } from '../games/snapshot.ts';
import { loadGames } from '../games/store.ts';
import { challengesFor, openChallenges } from '../pairing/challenge-rows.ts';
import { blockedPlayers } from '../pairing/opponents.ts';
import type { Store } from '../platform/database/store.ts';
import type { Player } from '../platform/database/tables.ts';
import { dateOf } from '../platform/database/tables.ts';
import { listTokens } from '../players/tokens.ts';
import { loadMe } from '../profiles/me.ts';
import { readProgress } from '../progress/store.ts';
import { exportTournaments } from '../tournaments/lists.ts';

const EXPORTED_AT_ONCE = 50;

export async function exportAccount(store: Store, player: Player, timeouts: Timeouts) {
  const { db } = store;
  const games = [];
  const rows = await gamesOf(db, player.id).select(['id', 'created_at', 'created_on']).execute();
  while (rows.length > 0) {
    const some = rows.splice(0, EXPORTED_AT_ONCE);
    const stored = await loadGames(
      db,
      some.map(({ id }) => id),
      store.now(),
    );
    for (const [index, row] of some.entries()) {
      const game = stored[index];
      if (game) games.push({ ...snapshotOf(game, store.now(), timeouts), startedAt: dateOf(row) });
    }
    // SQLite answers without yielding, and a long history must not hold up live games.
    await new Promise(setImmediate);
  }
  const wins = await db
    .selectFrom('wins')
    .select(['level', 'side', 'moves', 'build', 'status'])
    .select(({ fn }) => fn.coalesce('created_on', 'created_at').as('sentAt'))
    .where('player_id', '=', player.id)
    .execute();
  const progress = await readProgress(db, player.id);
  const own = (table: 'push_subscriptions' | 'unseen_games') => db.selectFrom(table).where('player_id', '=', player.id);
  return {
    version: 1,
    player: { ...(await loadMe(store, player)), joinedAt: dateOf(player) },
    games,
    wins,
    progress,
    challenges: [...(await openChallenges(store, player.id)), ...(await challengesFor(store, player.id))],
    blocked: await blockedPlayers(store, player.id),
    unseenGames: (await own('unseen_games').select('game_id').execute()).map(({ game_id }) => game_id),
    tournaments: await exportTournaments(db, player.id),
    classes: await exportClasses(db, player.id),
    tokens: await listTokens(db, player.id),
    pushSubscriptions: await own('push_subscriptions').select(['endpoint', 'language', 'kinds']).execute(),
  };
}
