// A socket is closed when the session that it was opened with ends.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { SESSION_ENDED } from '../../protocol/refusals.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';
import { findLiveSessions } from './sessions.ts';

/** How often all sockets are checked on a shared database, where the bus may lose a message. */
export const SESSION_CHECK_MS = 10_000;
const CHECKED_AT_ONCE = 100;

export async function closeEndedSessions({ db, now }: Store, clients: readonly Client<unknown>[]): Promise<void> {
  const left = clients.flatMap((client) => (client.session ? { client, hash: client.session.tokenHash } : []));
  while (left.length > 0) {
    const some = left.splice(0, CHECKED_AT_ONCE);
    const hashes = some.map(({ hash }) => hash);
    const live = await findLiveSessions(db, hashes, now());
    for (const { client, hash } of some) if (!live.has(hash)) client.close(SESSION_ENDED, 'signed-out');
    await nextTurn();
  }
}
