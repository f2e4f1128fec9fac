// A token is a session that a program holds. It has no expiry, and ends when it is revoked or all sessions end.

import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { lockPlayers } from './players.ts';
import { hashOfBearer, type PlayerSession, TOKEN_PREFIX } from './sessions.ts';

export const tokensOf = (db: Database, playerId: string) =>
  db.selectFrom('sessions').where('player_id', '=', playerId).where('token_id', 'is not', null);

/** Oldest first. */
export async function listTokens(db: Database, playerId: string) {
  const rows = await tokensOf(db, playerId).select(['token_id', 'created_on']).orderBy('created_on').execute();
  return rows.map(({ token_id, created_on }) => ({ id: token_id ?? '', createdAt: created_on ?? 0 }));
}

export function makeToken(store: Store, { playerId }: PlayerSession): Promise<{ id: string; token: string }> {
  const id = randomText(8);
  const token = `${TOKEN_PREFIX}${id}_${randomText(40)}`;
  const session = { token_hash: hashOfBearer(token), player_id: playerId, expires_at: Number.MAX_SAFE_INTEGER };
  return store.transact(async (trx) => {
    if ((await lockPlayers(trx, [playerId])).get(playerId).name === '') throw new Refused('signed-out');
    if ((await listTokens(trx, playerId)).length >= LIMITS.tokens) throw new Refused('too-many-tokens');
    await trx
      .insertInto('sessions')
      .values({ ...session, token_id: id, created_on: store.date() })
      .execute();
    return { id, token };
  });
}
