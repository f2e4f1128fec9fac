// A player's slow games, as a list. It only reads: no game is brought into memory or written for it.

import { DEFAULT_TIMEOUTS } from '../../online/fair-play.ts';
import { compensateDowntime } from '../../online/step.ts';
import type { Turn, TurnUpdate } from '../../protocol/turns.ts';
import { sideToAct } from '../../rules/opening.ts';
import { gamesInPlay } from '../games/by-player.ts';
import { snapshotOf } from '../games/snapshot.ts';
import { deadlineOf, loadGames, type StoredGame } from '../games/store.ts';
import { challengesFor } from '../pairing/challenge-rows.ts';
import type { Store } from '../platform/database/store.ts';
import type { Leases } from '../platform/leases/leases.ts';

const MAX_UNSEEN = 20;

export interface Site {
  readonly store: Store;
  readonly leases: Pick<Leases, 'view'>;
}

/** With the time that they are owed for outages. Damaged games are left out. */
export async function loadSlowGames({ store, leases }: Site, ids: readonly string[]): Promise<StoredGame[]> {
  const games = ids.length > 0 ? await loadGames(store.db, ids, store.now()) : [];
  return games.flatMap((game) => {
    if (!game) return [];
    const online = compensateDowntime(game.state.online, leases.view.downtimeMs);
    // The operator's timeouts are for live games, and play no part.
    return { ...game, deadline: deadlineOf(online, DEFAULT_TIMEOUTS), state: { ...game.state, online } };
  });
}

export const isTurnOf = ({ players, state: { online } }: StoredGame, playerId: string): boolean =>
  !online.game.outcome && players[sideToAct(online.game)].id === playerId;

export const slowGamesOf = async (site: Site, playerId: string): Promise<StoredGame[]> =>
  loadSlowGames(site, await gamesInPlay(site.store.db, playerId, 'slow'));

/** The player's own turns come first, and then the nearest deadline. */
export function turnsIn({ store }: Site, games: readonly StoredGame[], playerId: string): Turn[] {
  const skew = store.date() - store.now();
  return games
    .flatMap((game) =>
      game.deadline === null ? [] : { id: game.id, yourTurn: isTurnOf(game, playerId), dueAt: game.deadline + skew },
    )
    .sort((a, b) => Number(b.yourTurn) - Number(a.yourTurn) || a.dueAt - b.dueAt);
}

export async function turnUpdateFor(site: Site, playerId: string, known: Record<string, number>): Promise<TurnUpdate> {
  const { store } = site;
  const inPlay = await slowGamesOf(site, playerId);
  // Read second, so that a game which ends in between is in one of the two lists.
  const unseenRows = await store.db
    .selectFrom('unseen_games')
    .select('game_id')
    .where('player_id', '=', playerId)
    .orderBy('created_at', 'desc')
    .limit(MAX_UNSEEN)
    .execute();
  const unseen = await loadSlowGames(
    site,
    unseenRows.map(({ game_id }) => game_id),
  );
  const unfinished = inPlay.filter((game) => game.deadline !== null && !unseen.some(({ id }) => id === game.id));
  return {
    now: store.date(),
    games: turnsIn(site, unfinished, playerId),
    unseen: unseen.map(({ id }) => id),
    snapshots: [...unfinished, ...unseen]
      .filter(({ id, version }) => known[id] !== version)
      .map((game) => snapshotOf(game, store.now(), DEFAULT_TIMEOUTS)),
    challenges: await challengesFor(store, playerId),
  };
}
