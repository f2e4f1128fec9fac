// This device's push subscription. The server keeps it for as long as the session, so each new session sends it again.

import { computed, effect, signal, untracked } from '@preact/signals';
import * as v from 'valibot';
import { NOTIFICATION_KINDS, type NotificationKind } from '../../protocol/push.ts';
import { request } from '../api/http.ts';
import { language } from '../messages/language.ts';
import { isConfirmed, me } from '../session/session.ts';
import { persisted } from '../storage/device.ts';
import { plain } from '../storage/formats.ts';
import { notify } from '../ui/notices.ts';

const PUSH = plain(
  v.object({
    /** Nothing is asked for before the player's first slow move. */
    stage: v.picklist(['new', 'moved', 'asked']),
    kinds: v.array(v.picklist(NOTIFICATION_KINDS)),
    /** What the server was last sent, and for whom. */
    sent: v.string(),
  }),
);
const stored = persisted('senk.push', PUSH, () => ({ stage: 'new' as const, kinds: [], sent: '' }));
const change = (fields: Partial<typeof stored.state.value>) => stored.set({ ...stored.state.peek(), ...fields });

/** Not over plain HTTP, nor on an iPhone unless the app is on its home screen. */
export const hasPush = 'PushManager' in window && 'Notification' in window && 'serviceWorker' in navigator;

export const permission = signal(hasPush ? Notification.permission : 'denied');
export const pushStage = computed(() => stored.state.value.stage);
export const wantedKinds = computed(() => (permission.value === 'granted' ? stored.state.value.kinds : []));
export const shouldOfferPush = computed(() => pushStage.value === 'moved' && permission.value !== 'denied');

export function noteSlowMove(): void {
  if (pushStage.peek() === 'new') change({ stage: 'moved' });
}

export const declinePush = (): void => change({ stage: 'asked' });

/** One that was made for other keys, as after the site was set up anew, would never be sent anything. */
async function subscribe(manager: PushManager, existing: PushSubscription | null): Promise<PushSubscription> {
  const { key } = await request<{ key: string }>('push/key');
  const bytes = Uint8Array.from(atob(key.replace(/-/g, '+').replace(/_/g, '/')), (letter) => letter.charCodeAt(0));
  if (existing && String(new Uint8Array(existing.options.applicationServerKey ?? [])) === String(bytes))
    return existing;
  await existing?.unsubscribe();
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}

async function sendSubscription(): Promise<void> {
  const [player, kinds] = [me.peek(), wantedKinds.peek()];
  if (!player || (kinds.length === 0 && !stored.state.peek().sent)) return;
  const { pushManager } = await navigator.serviceWorker.ready;
  const existing = await pushManager.getSubscription();
  const describe = (endpoint = '') => [player.id, player.guest, language.peek(), kinds, endpoint].join(' ');
  if (describe(existing?.endpoint) === stored.state.peek().sent) return;
  const subscription = kinds.length > 0 ? await subscribe(pushManager, existing) : existing;
  if (subscription) await request('me/push', { ...subscription.toJSON(), language: language.peek(), kinds });
  change({ sent: kinds.length > 0 ? describe(subscription?.endpoint) : '' });
}

let queue: Promise<unknown> = Promise.resolve();

/** Resolves with whether the server now has the player's choices. */
function send(): Promise<boolean> {
  const sent = queue.then(sendSubscription).then(
    () => true,
    () => false,
  );
  queue = sent;
  return sent;
}

/** Call from a tap, since a browser asks for permission only then. */
export async function chooseKinds(kinds: readonly NotificationKind[]): Promise<void> {
  const before = wantedKinds.peek();
  change({ stage: 'asked', kinds: [...kinds] });
  if (kinds.length > 0) permission.value = await Notification.requestPermission();
  if (await send()) return;
  change({ kinds: [...before] });
  notify('pushFailed');
}

/** Takes a page's notifications away, once the player is looking at it. */
export async function closeNotifications(path: string): Promise<void> {
  if (permission.peek() !== 'granted') return;
  const registration = await navigator.serviceWorker.getRegistration();
  for (const notification of (await registration?.getNotifications({ tag: path })) ?? []) notification.close();
}

export function startSendingSubscription(): void {
  if (!hasPush) return;
  const subscriber = computed(
    () => isConfirmed.value && me.value && `${me.value.id} ${me.value.guest} ${language.value}`,
  );
  effect(() => void (subscriber.value && untracked(send)));
  effect(() => void (me.value === null && stored.state.peek().sent && change({ sent: '' })));
  // The player may have been to the browser's settings.
  document.addEventListener('visibilitychange', () => {
    permission.value = Notification.permission;
  });
}
