// Working out a tournament's next pairs, and storing them.

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { pairArena } from '../../online/tournament/arena.ts';
import { bergerRound } from '../../online/tournament/berger.ts';
import { type Pair, pastGamesIn } from '../../online/tournament/pairings.ts';
import type { SwissField } from '../../online/tournament/swiss.ts';
import { gamesInPlay } from '../games/by-player.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { type StoredTournament, standingsIn } from './cache.ts';
import { endEarly } from './organiser.ts';
import { isPairingOver, lockTournament, pairingsOf, type TournamentRow, updateTournament } from './rows.ts';

export const isPresent = ({ entrants }: StoredTournament, number: number | null): boolean =>
  entrants[number ?? -1]?.status === 'in' && Boolean(entrants[number ?? -1]?.player?.name);

/** Best first. */
export const presentIn = (stored: StoredTournament) =>
  standingsIn(stored).filter(({ entrant }) => isPresent(stored, entrant));

/** Whether any two could still meet, if those who are away came back. */
export function hasUnmetPair(stored: StoredTournament): boolean {
  const pastOf = pastGamesIn(stored.pairings);
  const field = standingsIn(stored).map(({ entrant }) => entrant);
  return field.some((a) => field.some((b) => a !== b && !pastOf(a).opponents.includes(b)));
}

async function swissPairs(stored: StoredTournament): Promise<Pair[] | undefined> {
  const workerData: SwissField = {
    players: presentIn(stored),
    past: stored.pairings.map(({ x, o }) => ({ x, o })),
    isDouble: stored.row.games_per_round === 2,
  };
  const worker = new Worker(createRequire(import.meta.url).resolve('#dist/cli/swiss-thread.js'), { workerData });
  return (await once(worker, 'message'))[0];
}

function roundRobinPairs({ row, entrants }: StoredTournament): Pair[] {
  const seated = entrants.filter(({ seat }) => seat !== null).sort((a, b) => Number(a.seat) - Number(b.seat));
  const numberAt = (seat: number) => seated[seat]?.number ?? 0;
  return bergerRound(seated.length, row.round + 1).map(({ x, o }) => ({
    x: numberAt(x),
    o: o === null ? null : numberAt(o),
  }));
}

async function insertPairs(trx: Database, locked: TournamentRow, round: number, pairs: readonly Pair[]): Promise<void> {
  const last = await pairingsOf(trx, locked.id).select('number').orderBy('number', 'desc').limit(1).executeTakeFirst();
  const isSwiss = locked.format === 'swiss';
  const games = pairs.flatMap(({ x, o }) => {
    const first = { x, o, is_return: 0, result: o === null ? (isSwiss ? ('x' as const) : ('none' as const)) : null };
    if (locked.games_per_round === 1 || (o === null && !isSwiss)) return first;
    return [first, { ...first, ...(o !== null && { x: o, o: x }), is_return: 1 }];
  });
  const common = { tournament_id: locked.id, round, is_forfeit: 0, is_corrected: 0, revision: locked.revision };
  const rows = games.map((game, index) => ({ ...common, ...game, number: (last?.number ?? -1) + 1 + index }));
  if (rows.length > 0) await trx.insertInto('pairings').values(rows).execute();
}

/** Pairs the round after the one in `stored`, which is over. If another process has done so, it changes nothing. */
export async function pairRound(store: Store, stored: StoredTournament): Promise<void> {
  const { id, format, round } = stored.row;
  const pairs = format === 'swiss' ? await swissPairs(stored) : roundRobinPairs(stored);
  await store.transact(async (trx) => {
    const locked = await lockTournament(trx, id, store.now());
    if (locked.round !== round || isPairingOver(locked)) return;
    if (!pairs) return endEarly(trx, locked, 'no-pairing');
    await insertPairs(trx, locked, round + 1, pairs);
    await updateTournament(trx, locked, { round: round + 1, round_ended_at: null, is_held: 0 });
  });
}

/** Pairs those who are waiting in an arena. It passes over whoever is in a game of another kind, and tells if it did. */
export async function pairWaiting(
  store: Store,
  stored: StoredTournament,
): Promise<{ hasPaired: boolean; hasBusy: boolean }> {
  const playingIn = (pairs: readonly Pair[]) => new Set(pairs.flatMap(({ x, o }) => [x, o]));
  const playing = playingIn(stored.pairings.filter(({ result }) => result === null));
  const present = presentIn(stored).map(({ entrant }) => entrant);
  const waiting = present.filter((entrant) => !playing.has(entrant));
  const free: number[] = [];
  for (const entrant of waiting.length > 1 ? waiting : []) {
    if ((await gamesInPlay(store.db, stored.entrants[entrant]?.player_id ?? '')).length === 0) free.push(entrant);
    // SQLite answers without yielding.
    if (free.length % 100 === 99) await new Promise(setImmediate);
  }
  const pairs = pairArena(free, stored.pairings, present.length === 2);
  const insert = async (trx: Database) => {
    const locked = await lockTournament(trx, stored.row.id, store.now());
    const later = pairingsOf(trx, locked.id).select(['x', 'o']).where('number', '>=', stored.pairings.length);
    const pairedMeanwhile = playingIn(await later.execute());
    const still = pairs.filter(({ x, o }) => !pairedMeanwhile.has(x) && !pairedMeanwhile.has(o));
    if (!isPairingOver(locked)) await insertPairs(trx, locked, 1, still);
  };
  if (pairs.length > 0) await store.transact(insert);
  return { hasPaired: pairs.length > 0, hasBusy: waiting.length > 1 && free.length < waiting.length };
}
