import { ECDH } from 'node:crypto';
import * as z from 'zod';
import { LANGUAGES } from '../../protocol/languages.ts';
import { NOTIFICATION_KINDS } from '../../protocol/push.ts';
import { hashToken } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, emptyBody, responses } from '../platform/http/api.ts';
import { originOf } from '../platform/http/origin.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { lockPlayers } from '../players/players.ts';
import { requireSession } from '../players/sessions.ts';
import { loadPushKeys } from './keys.ts';
import { parseEndpoint } from './services.ts';

const base64Of = (bytes: number) =>
  z
    .string()
    .regex(/^[\w-]+={0,2}$/, 'expected URL-safe Base64')
    .refine((text) => Buffer.from(text, 'base64url').length === bytes, `expected ${bytes} bytes`);

function isPublicKey(text: string): boolean {
  try {
    ECDH.convertKey(text, 'prime256v1', 'base64url');
    return true;
  } catch {
    return false;
  }
}

const subscription = z.object({
  endpoint: z.string().max(2000),
  keys: z.object({ p256dh: base64Of(65).refine(isPublicKey, 'expected a P-256 key'), auth: base64Of(16) }),
  language: z.enum(LANGUAGES).default('en'),
  kinds: z
    .array(z.enum(NOTIFICATION_KINDS))
    .default([...NOTIFICATION_KINDS])
    .describe('With none, the subscription is deleted'),
});

export function pushRoutes(api: Api, store: Store, hosts: readonly string[]): void {
  api.get(
    '/api/push/key',
    { schema: { summary: "The site's public VAPID key", response: responses(z.object({ key: z.string() })) } },
    async () => ({ key: (await loadPushKeys(store.db)).publicKey }),
  );

  api.post(
    '/api/me/push',
    {
      schema: {
        summary: "Store this device's push subscription, for as long as its session lasts",
        body: subscription,
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const { playerId, tokenHash } = await requireSession(store, request);
      const { keys, language, kinds } = request.body;
      const endpoint = parseEndpoint(request.body.endpoint, hosts);
      if (!endpoint) throw new Refused('unknown-push-service');
      const row = {
        id: hashToken(endpoint),
        player_id: playerId,
        token_hash: tokenHash,
        endpoint,
        p256dh: keys.p256dh.replaceAll('=', ''),
        auth: keys.auth.replaceAll('=', ''),
        language,
        kinds: [...new Set(kinds)].join(' '),
        host: new URL(originOf(request)).hostname,
        created_at: store.now(),
      };
      await store.transact(async (trx) => {
        await lockPlayers(trx, [playerId]);
        const own = trx.deleteFrom('push_subscriptions').where('player_id', '=', playerId);
        if (kinds.length === 0) return own.where('id', '=', row.id).execute();
        // An endpoint is a device's secret, so whoever sends it has that device now.
        await trx
          .insertInto('push_subscriptions')
          .values(row)
          .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
          .execute();
        const newest = trx
          .selectFrom('push_subscriptions')
          .select('id')
          .where('player_id', '=', playerId)
          .orderBy('created_at', 'desc')
          .limit(LIMITS.pushSubscriptions);
        return own.where('id', 'not in', newest).execute();
      });
      return {};
    },
  );
}
