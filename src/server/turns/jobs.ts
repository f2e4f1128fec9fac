// The little that slow games need while nobody looks at them. Their deadlines are swept with those of live games.

import { sideToAct } from '../../rules/opening.ts';
import { stateOf } from '../games/state.ts';
import type { Store } from '../platform/database/store.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { queueNotification } from '../players/notifications.ts';

export const REMIND_MS = 2000;
export const UPTIME_MS = 60_000;
const AT_ONCE = 50;

/** Queues a notification for each player whose deadline has come near. Any process may call this at any moment. */
export async function remindPlayers({ db, now, transact }: Store): Promise<void> {
  const due = await db
    .selectFrom('games')
    .select('id')
    .where('remind_at', '<=', now())
    .orderBy('remind_at')
    .limit(AT_ONCE)
    .execute();
  const remind = ({ id }: { id: string }) =>
    transact(async (trx) => {
      // Of two processes, only one finds the time still there.
      const game = await trx
        .updateTable('games')
        .set({ remind_at: null })
        .where('id', '=', id)
        .where('remind_at', '<=', now())
        .returning(['id', 'x_id', 'o_id', 'state'])
        .executeTakeFirst();
      const state = game && stateOf(game);
      if (!state) return;
      const playerId = game[`${sideToAct(state.online.game)}_id`];
      await queueNotification(trx, { playerId, kind: 'deadline', subjectId: id }, now());
    });
  await Promise.all(due.map(remind));
}

/** An idle lone process stores no renewals, so after a restart all its idle time would count as an outage. */
export async function recordUptime({ db }: Store, leases: Leases): Promise<void> {
  const inPlay = db.selectFrom('games').select('id').where('deadline', 'is not', null);
  if (await inPlay.limit(1).executeTakeFirst()) leases.storeNextRenewal();
}
