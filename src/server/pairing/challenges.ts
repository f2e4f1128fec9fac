// Challenges in the database.

import { type Challenge, challenge, type NewChallenge } from '../../protocol/lobby.ts';
import { gamesOf } from '../games/by-player.ts';
import type { GameStarter, Terms } from '../games/starter.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import { randomText } from '../platform/database/ids.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player, Tables } from '../platform/database/tables.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { isGuest, loadPlayer, lockPlayers, personOf } from '../players/players.ts';

export const CHALLENGE_LIFE_MS = 86_400_000;

type Row = Tables['challenges'];

const recent = (db: Database, since: number) => db.selectFrom('challenges').selectAll().where('created_at', '>', since);

const selectOpen = prepared((db, { senderId, since }: { senderId: string; since: number }) =>
  recent(db, since).where('sender_id', '=', senderId).where('game_id', 'is', null).orderBy('created_at'),
);
const selectOne = prepared((db, { id, since }: { id: string; since: number }) =>
  recent(db, since).where('id', '=', id),
);
const insertOne = prepared((db, { id, sender_id, created_at, rated, initial_ms, increment_ms, side }: Row) =>
  db.insertInto('challenges').values({ id, sender_id, created_at, rated, initial_ms, increment_ms, side }),
);
const markAccepted = prepared((db, { id, sender_id, game_id }: Row) =>
  db
    .updateTable('challenges')
    .set({ game_id })
    .where('id', '=', id)
    .where('sender_id', '=', sender_id)
    .where('game_id', 'is', null),
);

const openRows = async (db: Database, senderId: string, now: number) =>
  (await selectOpen(db, { senderId, since: now - CHALLENGE_LIFE_MS })).rows;

async function requireRow(db: Database, id: string, now: number): Promise<Row> {
  const [row] = (await selectOne(db, { id, since: now - CHALLENGE_LIFE_MS })).rows;
  if (!row) throw new Refused('not-found', 'There is no such challenge. It may have been cancelled, or have expired.');
  return row;
}

const clockOf = ({ initial_ms, increment_ms }: Row) =>
  initial_ms === null ? null : { initialMs: initial_ms, incrementMs: increment_ms ?? 0 };

const challengeOf = (row: Row, sender: Player, now: number): Challenge => ({
  id: row.id,
  sender: personOf(sender, now),
  rated: row.rated === 1,
  clock: clockOf(row),
  side: row.side,
  gameId: row.game_id,
});

export async function loadChallenge({ db, now }: Store, id: string): Promise<Challenge> {
  const row = await requireRow(db, id, now());
  return challengeOf(row, await loadPlayer(db, row.sender_id), now());
}

export async function openChallenges({ db, now }: Store, senderId: string): Promise<Challenge[]> {
  const rows = await openRows(db, senderId, now());
  if (rows.length === 0) return [];
  const sender = await loadPlayer(db, senderId);
  return rows.map((row) => challengeOf(row, sender, now())).filter(isUndamaged(challenge, 'challenge'));
}

export async function makeChallenge({ transact, now }: Store, sender: Player, terms: NewChallenge): Promise<string> {
  const { rated, clock, side } = terms;
  if (rated && isGuest(sender)) throw new Refused('account-needed');
  const id = randomText();
  await transact(async (trx) => {
    await lockPlayers(trx, [sender.id]);
    if ((await openRows(trx, sender.id, now())).length >= LIMITS.openChallenges)
      throw new Refused('too-many-challenges');
    await insertOne(trx, {
      id,
      sender_id: sender.id,
      created_at: now(),
      rated: Number(rated),
      initial_ms: clock?.initialMs ?? null,
      increment_ms: clock?.incrementMs ?? null,
      side: rated ? null : (side ?? null),
      game_id: null,
    });
  });
  return id;
}

export async function acceptChallenge(store: Store, starter: GameStarter, id: string, taker: Player): Promise<string> {
  const row = await requireRow(store.db, id, store.now());
  const rated = row.rated === 1;
  if (row.sender_id === taker.id) throw new Refused('own-challenge');
  if (row.game_id) {
    // Accepting twice, as after a lost answer, leads to the same game.
    const own = gamesOf(store.db, taker.id).select('id').where('id', '=', row.game_id);
    if (await own.executeTakeFirst()) return row.game_id;
    throw new Refused('challenge-taken');
  }
  if (rated && isGuest(taker)) throw new Refused('account-needed');

  const terms: Terms = {
    playerIds: row.side === 'o' ? [taker.id, row.sender_id] : [row.sender_id, taker.id],
    sides: row.side ? 'fixed' : 'random',
    rated,
    control: clockOf(row),
    origin: 'challenge',
  };
  const gameId = await starter.start(
    terms,
    async (trx, game_id) => (await markAccepted(trx, { ...row, game_id })).numAffectedRows === 1n,
  );
  // If the challenge changed in between, a second read ends in one of the answers above.
  return gameId ?? acceptChallenge(store, starter, id, taker);
}

export async function cancelChallenge({ db }: Store, id: string, senderId: string): Promise<void> {
  await db
    .deleteFrom('challenges')
    .where('id', '=', id)
    .where('sender_id', '=', senderId)
    .where('game_id', 'is', null)
    .returning('id')
    .executeTakeFirstOrThrow(() => new Refused('not-found', 'You have no such open challenge.'));
}
