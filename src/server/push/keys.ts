import { generateVAPIDKeys, type VapidKeys } from 'web-push';
import type { Database } from '../platform/database/tables.ts';

/** The site's VAPID keys. Whichever process first asks makes them. */
export async function loadPushKeys(db: Database): Promise<VapidKeys> {
  const stored = await db.selectFrom('push_keys').selectAll().where('id', '=', 1).executeTakeFirst();
  if (stored) return { publicKey: stored.public_key, privateKey: stored.private_key };
  const { publicKey, privateKey } = generateVAPIDKeys();
  await db
    .insertInto('push_keys')
    .values({ id: 1, public_key: publicKey, private_key: privateKey })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return loadPushKeys(db);
}
