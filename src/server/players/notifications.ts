// The way into the queue of push messages. `push/sender.ts` empties it.

import type { NotificationKind } from '../../protocol/push.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Database } from '../platform/database/tables.ts';

interface Notification {
  readonly playerId: string;
  readonly kind: NotificationKind;
  /** The id of a game, or of a challenge. */
  readonly subjectId: string;
}

/** Call in the transaction that stores the news, so that it is queued once for each device that wants it. */
export async function queueNotification(trx: Database, { playerId, kind, subjectId }: Notification, now: number) {
  const subscriptions = await trx
    .selectFrom('push_subscriptions')
    .select(['id', 'kinds'])
    .where('player_id', '=', playerId)
    .orderBy('id')
    .execute();
  const wanting = subscriptions.filter(({ kinds }) => String(kinds).split(' ').includes(kind));
  if (wanting.length === 0) return;
  const message = { kind, ticket: randomText(), attempts: 0, due_at: now };
  await trx
    .insertInto('notifications')
    .values(wanting.map(({ id }) => ({ subscription_id: id, subject_id: subjectId, ...message })))
    .onConflict((conflict) => conflict.columns(['subscription_id', 'subject_id']).doUpdateSet(message))
    .execute();
}
