// Reading challenges.

import { sql } from 'kysely';
import { DAY_MS } from '../../online/fair-play.ts';
import { type Challenge, challenge } from '../../protocol/challenges.ts';
import { gamesOf } from '../games/by-player.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Tables } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { keptApartFrom } from '../players/blocks.ts';
import { categoryOf } from '../players/categories.ts';
import { loadPublicPlayers, personOf } from '../players/players.ts';

/** A reusable challenge's life begins again each time that it is accepted. */
export const CHALLENGE_LIFE_MS = { live: DAY_MS, slow: 30 * DAY_MS };
const MAX_SHOWN = 20;

export type ChallengeRow = Tables['challenges'];

const unexpired = (db: Database, now: number) =>
  db
    .selectFrom('challenges')
    .selectAll()
    .where(sql<boolean>`coalesce(expires_at, created_at + ${sql.lit(CHALLENGE_LIFE_MS.live)}) > ${now}`);

const unaccepted = (db: Database, now: number) => unexpired(db, now).where('game_id', 'is', null);

const selectSent = prepared((db, { senderId, now }: { senderId: string; now: number }) =>
  unaccepted(db, now).where('sender_id', '=', senderId).orderBy('created_at'),
);
const selectOne = prepared((db, { id, now }: { id: string; now: number }) => unexpired(db, now).where('id', '=', id));

export const openRows = async (db: Database, senderId: string, now: number): Promise<ChallengeRow[]> =>
  (await selectSent(db, { senderId, now })).rows.filter(({ declined }) => !declined);

/** By player: the oldest challenges that wait for their answer. */
export async function receivedRows(db: Database, playerIds: readonly string[], now: number) {
  const waiting = unaccepted(db, now)
    .where(isAnyOf(db, 'recipient_id', playerIds))
    .where('declined', '=', 0);
  const byPlayer = new Map<string | null, ChallengeRow[]>();
  for (const row of await waiting.orderBy('created_at').execute()) {
    const own = byPlayer.get(row.recipient_id) ?? [];
    if (own.length < MAX_SHOWN) byPlayer.set(row.recipient_id, [...own, row]);
  }
  return byPlayer;
}

export const findRow = async (db: Database, id: string, now: number): Promise<ChallengeRow | undefined> =>
  (await selectOne(db, { id, now })).rows[0];

export async function requireRow(db: Database, id: string, now: number): Promise<ChallengeRow> {
  const row = await findRow(db, id, now);
  if (!row) throw new Refused('not-found', 'There is no such challenge. It may have been cancelled, or have expired.');
  return row;
}

export const clockOf = ({ initial_ms, increment_ms }: ChallengeRow) =>
  initial_ms === null ? null : { initialMs: initial_ms, incrementMs: increment_ms ?? 0 };

/** The game in play that a player has from a reusable challenge. */
export async function gameFrom(db: Database, challengeId: string, playerId: string): Promise<string | undefined> {
  const inPlay = gamesOf(db, playerId).select('id').where('ended_at', 'is', null);
  return (await inPlay.where('challenge_id', '=', challengeId).executeTakeFirst())?.id;
}

/** Damaged ones are left out. */
export async function challengesOf({ db, now }: Store, rows: readonly ChallengeRow[]): Promise<Challenge[]> {
  const ids = rows.flatMap(({ sender_id, recipient_id }) => [sender_id, recipient_id ?? sender_id]);
  const players = await loadPublicPlayers(db, ids);
  const challenges = rows.flatMap((row): Challenge | [] => {
    const [sender, recipient] = [row.sender_id, row.recipient_id ?? ''].map((id) => players.get(id));
    if (!sender) return [];
    return {
      id: row.id,
      sender: personOf(sender, now(), categoryOf(row)),
      rated: row.rated === 1,
      clock: clockOf(row),
      rule: row.rule,
      opening: row.opening,
      side: row.side,
      gameId: row.game_id,
      daysPerMove: row.days ?? undefined,
      recipient: recipient && personOf(recipient, now(), categoryOf(row)),
      reusable: row.reusable === 1 || undefined,
      listed: row.listed === 1 || undefined,
      declined: row.declined === 1 || undefined,
    };
  });
  return challenges.filter(isUndamaged(challenge, 'challenge'));
}

export async function loadChallenge(store: Store, id: string, viewerId: string | undefined): Promise<Challenge> {
  const [found] = await challengesOf(store, [await requireRow(store.db, id, store.now())]);
  if (!found) throw new Refused('not-found', 'The record of this challenge is damaged.');
  if (!found.reusable || !viewerId || viewerId === found.sender.id) return found;
  return { ...found, gameId: (await gameFrom(store.db, id, viewerId)) ?? null };
}

export const openChallenges = async (store: Store, senderId: string): Promise<Challenge[]> =>
  challengesOf(store, await openRows(store.db, senderId, store.now()));

/** Those that wait for the player's answer, and the player's own that were declined. */
export async function challengesFor(store: Store, playerId: string): Promise<Challenge[]> {
  const newest = unaccepted(store.db, store.now()).orderBy('created_at', 'desc').limit(MAX_SHOWN);
  const received = await newest.where('recipient_id', '=', playerId).where('declined', '=', 0).execute();
  const declined = await newest.where('sender_id', '=', playerId).where('declined', '=', 1).execute();
  return challengesOf(store, [...received, ...declined]);
}

/** The lobby's open slow games, newest first. */
export async function listedChallenges(store: Store, viewerId = ''): Promise<Challenge[]> {
  const rows = await unaccepted(store.db, store.now())
    // Spelled out and not bound, so that the partial index applies.
    .where(sql<boolean>`listed = 1`)
    .where('sender_id', 'not in', keptApartFrom(store.db, viewerId))
    .orderBy('created_at', 'desc')
    .limit(MAX_SHOWN)
    .execute();
  return challengesOf(store, rows);
}
