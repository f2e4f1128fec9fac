// Making, accepting and withdrawing challenges.

import type { NewChallenge } from '../../protocol/challenges.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import { gamesOf } from '../games/by-player.ts';
import type { GameStarter, Terms } from '../games/starter.ts';
import { randomText } from '../platform/database/ids.ts';
import { prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { assertNotBlocked } from '../players/blocks.ts';
import { assertMayMeet } from '../players/classmates.ts';
import { queueNotification } from '../players/notifications.ts';
import {
  assertIsPerson,
  findAccount,
  findReachable,
  isGuest,
  lockPlayers,
  mayBeRated,
  paceOf,
} from '../players/players.ts';
import { CHALLENGE_LIFE_MS, type ChallengeRow, clockOf, gameFrom, openRows, requireRow } from './challenge-rows.ts';

const TERM_COLUMNS = [
  'recipient_id',
  'rated',
  'initial_ms',
  'increment_ms',
  'days',
  'rule',
  'opening',
  'side',
  'reusable',
  'listed',
] as const;

const markAccepted = prepared((db, { id, sender_id, game_id }: ChallengeRow) =>
  db
    .updateTable('challenges')
    .set({ game_id })
    .where('id', '=', id)
    .where('sender_id', '=', sender_id)
    .where('game_id', 'is', null)
    .where('declined', '=', 0),
);

async function recipientOf(db: Database, sender: Player, { to, toId }: NewChallenge) {
  if (typeof to !== 'string' && !toId) return undefined;
  const recipient = await findReachable(db, toId ?? (await findAccount(db, to ?? ''))?.id ?? '');
  if (!recipient) throw new Refused('not-found', 'There is no such player.');
  if (recipient.id === sender.id) throw new Refused('own-challenge', 'You cannot challenge yourself.');
  return recipient;
}

function assertHasRoom(open: readonly ChallengeRow[], row: ChallengeRow): void {
  const max = row.days ? LIMITS.openSlowChallenges : LIMITS.openChallenges;
  if (open.filter((other) => paceOf(other) === paceOf(row)).length >= max) throw new Refused('too-many-challenges');
  if (row.listed && open.filter(({ listed }) => listed).length >= LIMITS.listedChallenges)
    throw new Refused('too-many-challenges', `The lobby shows at most ${LIMITS.listedChallenges} of your games.`);
}

export async function makeChallenge(store: Store, sender: Player, terms: NewChallenge): Promise<string> {
  const { clock, side, daysPerMove } = terms;
  if (terms.rated && isGuest(sender)) throw new Refused('account-needed');
  if (terms.listed) assertIsPerson(sender);
  if (terms.listed && sender.confined_to) throw new Refused('class-only');
  const recipient = await recipientOf(store.db, sender, terms);
  const recipientId = recipient?.id ?? null;
  const rated = terms.rated && mayBeRated(sender, recipient ?? sender);
  if (rated && recipient && isGuest(recipient)) throw new Refused('account-needed');
  const notifications = new SharedRateLimiter(store, 'challengeNotificationsPerPlayer');
  const mayNotify = recipientId !== null && (await notifications.take(sender.id));
  const now = store.now();
  const row: ChallengeRow = {
    id: randomText(),
    sender_id: sender.id,
    recipient_id: recipientId,
    rated: Number(rated),
    initial_ms: clock?.initialMs ?? null,
    increment_ms: clock?.incrementMs ?? null,
    days: daysPerMove ?? null,
    ...rulesetOf(terms),
    side: rated ? null : (side ?? null),
    reusable: Number(terms.reusable === true),
    listed: Number(terms.listed === true),
    declined: 0,
    language: terms.language ?? null,
    created_at: now,
    expires_at: daysPerMove ? now + CHALLENGE_LIFE_MS.slow : null,
    game_id: null,
  };
  return store.transact(async (trx) => {
    const players = await lockPlayers(trx, [sender.id, recipientId ?? sender.id]);
    if (recipientId) {
      await assertNotBlocked(trx, [sender.id, recipientId]);
      await assertMayMeet(trx, sender, players.get(recipientId));
    }
    const open = await openRows(trx, sender.id, now);
    // Two plain links are for two friends. Any other challenge that is made twice, as after a lost answer, is made once.
    const same = open.find((other) => TERM_COLUMNS.every((column) => other[column] === row[column]));
    if (same && (recipientId || row.reusable || row.listed)) {
      const renewal = { expires_at: row.expires_at, language: row.language };
      await trx.updateTable('challenges').set(renewal).where('id', '=', same.id).execute();
      return same.id;
    }
    assertHasRoom(open, row);
    await trx.insertInto('challenges').values(row).execute();
    if (mayNotify) await queueNotification(trx, { playerId: recipientId, kind: 'challenge', subjectId: row.id }, now);
    return row.id;
  });
}

/** In a slow game the taker, who is there, has X and moves at once, unless the sender's choice or fairness says otherwise. */
function termsOf(row: ChallengeRow, takerId: string): Terms {
  const isTakerFirst = row.side ? row.side === 'o' : row.days !== null;
  return {
    playerIds: isTakerFirst ? [takerId, row.sender_id] : [row.sender_id, takerId],
    sides: row.side ? 'fixed' : row.days ? 'balanced' : 'random',
    rated: row.rated === 1,
    rules: rulesetOf(row),
    control: clockOf(row),
    daysPerMove: row.days ?? undefined,
    origin: 'challenge',
    takerId,
    challengeId: row.id,
  };
}

async function reuse(trx: Database, { id, sender_id }: ChallengeRow, takerId: string, now: number): Promise<boolean> {
  if (await gameFrom(trx, id, takerId)) return false;
  const { numUpdatedRows } = await trx
    .updateTable('challenges')
    .set({ expires_at: now + CHALLENGE_LIFE_MS.slow })
    .where('id', '=', id)
    .where('sender_id', '=', sender_id)
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}

export async function acceptChallenge(store: Store, starter: GameStarter, id: string, taker: Player): Promise<string> {
  const row = await requireRow(store.db, id, store.now());
  if (row.sender_id === taker.id) throw new Refused('own-challenge');
  if (row.recipient_id && row.recipient_id !== taker.id) throw new Refused('not-invited');
  if (row.declined) throw new Refused('challenge-declined');
  if (row.listed) assertIsPerson(taker);
  // Accepting twice, as after a lost answer, leads to the same game.
  const earlierId = row.reusable ? await gameFrom(store.db, id, taker.id) : undefined;
  if (earlierId) return earlierId;
  if (row.game_id) {
    const own = gamesOf(store.db, taker.id).select('id').where('id', '=', row.game_id);
    if (await own.executeTakeFirst()) return row.game_id;
    throw new Refused('challenge-taken');
  }
  if (row.rated && isGuest(taker) && !(await findReachable(store.db, row.sender_id))?.is_bot)
    throw new Refused('account-needed');

  const gameId = await starter.start(termsOf(row, taker.id), async (trx, game_id) =>
    row.reusable
      ? reuse(trx, row, taker.id, store.now())
      : (await markAccepted(trx, { ...row, game_id })).numAffectedRows === 1n,
  );
  // If the challenge changed in between, a second read ends in one of the answers above.
  return gameId ?? acceptChallenge(store, starter, id, taker);
}

export async function declineChallenge({ db }: Store, id: string, recipientId: string): Promise<void> {
  await db
    .updateTable('challenges')
    .set({ declined: 1 })
    .where('id', '=', id)
    .where('recipient_id', '=', recipientId)
    .where('game_id', 'is', null)
    .returning('id')
    .executeTakeFirstOrThrow(() => new Refused('not-found', 'No such challenge is waiting for your answer.'));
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
