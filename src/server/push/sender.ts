// Empties the queue of push messages. A process claims a message by moving its time on, so no other sends it too.
// One that dies between sending and deleting leaves it to be sent again, and the device shows the two as one.

import type { ExpressionBuilder } from 'kysely';
import { generateRequestDetails } from 'web-push';
import { DAY_MS } from '../../online/fair-play.ts';
import type { PushPayload } from '../../protocol/push.ts';
import type { Database, Tables } from '../platform/database/tables.ts';
import { COUNTERS } from '../platform/reporting/counters.ts';
import { logFault } from '../platform/reporting/log.ts';
import { liveSessions } from '../players/sessions.ts';
import type { Site } from '../turns/turns.ts';
import { loadPushKeys } from './keys.ts';
import { payloadOf } from './payload.ts';
import { parseEndpoint } from './services.ts';

export const PUSH_MS = 500;
const MAX_IN_FLIGHT = 50;
const TIMEOUT_MS = 10_000;
/** Longer than a request may take. */
const CLAIM_MS = 60_000;
/** The wait after each failure. After the last, the message is given up. */
const RETRY_MS = [2000, 30_000, 300_000, 1_800_000, 7_200_000, 21_600_000];
/** How long the push service keeps a message for a phone that is off. A warning would soon be untrue. */
const TTL_SECONDS = { deadline: 3 * 3600, other: 7 * 86_400 };

type Queued = Tables['notifications'];
type Subscription = Tables['push_subscriptions'];
type Delivery =
  { readonly result: 'sent' | 'refused' | 'gone' | 'stale' } | { readonly result: 'failed'; readonly waitMs: number };

export interface PushSettings {
  readonly hosts: readonly string[];
  /** How a push service can reach the operator. By default, the site's own address. */
  readonly contact: string | undefined;
}

function deliveryOf({ ok, status, headers }: Response): Delivery {
  if (ok) return { result: 'sent' };
  if (status === 404 || status === 410) return { result: 'gone' };
  if (status !== 429 && status < 500) return { result: 'refused' };
  const after = headers.get('retry-after') ?? '';
  return {
    result: 'failed',
    waitMs: Math.min(DAY_MS, Math.round(Number(after) * 1000) || Date.parse(after) - Date.now() || 0),
  };
}

export class PushSender {
  readonly #site: Site;
  readonly #settings: PushSettings;
  readonly #inFlight = new Set<Promise<unknown>>();
  readonly #stopping = new AbortController();

  constructor(site: Site, settings: PushSettings) {
    this.#site = site;
    this.#settings = settings;
  }

  /** It does not wait for the answers, so a slow push service holds up no other. */
  async sendDue(): Promise<void> {
    const { db, now } = this.#site.store;
    const due = await db
      .selectFrom('notifications')
      .selectAll()
      .where('due_at', '<=', now())
      .orderBy('due_at')
      .limit(MAX_IN_FLIGHT - this.#inFlight.size)
      .execute();
    for (const message of await Promise.all(due.map((queued) => this.#claim(queued)))) {
      if (!message) continue;
      const sending = this.#send(message).catch(logFault);
      this.#inFlight.add(sending);
      void sending.then(() => this.#inFlight.delete(sending));
    }
  }

  settled = (): Promise<unknown> => Promise.all(this.#inFlight);

  /** What is cut short stays in the queue. */
  stop(): Promise<unknown> {
    this.#stopping.abort();
    return this.settled();
  }

  #claim(message: Queued): Promise<Queued | undefined> {
    const { transact, now } = this.#site.store;
    return transact((trx) =>
      update(trx, message)
        .set({ attempts: message.attempts + 1, due_at: now() + CLAIM_MS })
        .where('attempts', '=', message.attempts)
        .returningAll()
        .executeTakeFirst(),
    );
  }

  async #send(message: Queued): Promise<void> {
    const { db, transact, now } = this.#site.store;
    const subscription = await liveSessions(db, now())
      .innerJoin('push_subscriptions', 'push_subscriptions.token_hash', 'sessions.token_hash')
      .selectAll('push_subscriptions')
      .where('push_subscriptions.id', '=', message.subscription_id)
      .executeTakeFirst();
    const delivery: Delivery = subscription ? await this.#deliver(subscription, message) : { result: 'stale' };
    COUNTERS.pushes.inc({ result: delivery.result });
    const retryMs = RETRY_MS[message.attempts - 1];
    await transact(async (trx) => {
      if (delivery.result === 'failed' && retryMs)
        return update(trx, message)
          .set({ due_at: now() + Math.max(retryMs, delivery.waitMs) })
          .execute();
      if (delivery.result === 'gone')
        await trx.deleteFrom('push_subscriptions').where('id', '=', message.subscription_id).execute();
      return trx.deleteFrom('notifications').where(isRow(message)).execute();
    });
  }

  async #deliver(subscription: Subscription, message: Queued): Promise<Delivery> {
    // The operator may have taken the host off the list since.
    if (!parseEndpoint(subscription.endpoint, this.#settings.hosts)) return { result: 'gone' };
    const isWanted = String(subscription.kinds).split(' ').includes(message.kind);
    const payload = isWanted && (await payloadOf(this.#site, { ...subscription, ...message }));
    if (!payload) return { result: 'stale' };
    const keys = await loadPushKeys(this.#site.store.db);
    const vapidDetails = { ...keys, subject: this.#settings.contact ?? `https://${subscription.host}` };
    try {
      const { endpoint, headers, body } = encrypt(subscription, message, payload, vapidDetails);
      const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), this.#stopping.signal]);
      const response = await fetch(endpoint, {
        method: 'POST',
        headers,
        body: new Uint8Array(body),
        redirect: 'manual',
        signal,
      });
      await response.body?.cancel();
      return deliveryOf(response);
    } catch {
      return { result: 'failed', waitMs: 0 };
    }
  }
}

function encrypt(
  { endpoint, p256dh, auth }: Subscription,
  { kind, subject_id }: Queued,
  payload: PushPayload,
  vapidDetails: { subject: string; publicKey: string; privateKey: string },
) {
  // A push service keeps only the latest message of a topic.
  const options = { vapidDetails, topic: subject_id, TTL: TTL_SECONDS[kind === 'deadline' ? kind : 'other'] };
  return generateRequestDetails({ endpoint, keys: { p256dh, auth } }, JSON.stringify(payload), options);
}

/** Not a later message that has taken its place. */
const isRow =
  ({ subscription_id, subject_id, ticket }: Queued) =>
  (row: ExpressionBuilder<Tables, 'notifications'>) =>
    row.and({ subscription_id, subject_id, ticket });

const update = (trx: Database, message: Queued) => trx.updateTable('notifications').where(isRow(message));
