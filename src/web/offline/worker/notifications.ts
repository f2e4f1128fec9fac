// Shows push messages, and opens the page that one is about.

import type { PushPayload } from '../../../protocol/push.ts';

declare const self: ServiceWorkerGlobalScope;

const openPages = () => self.clients.matchAll({ type: 'window' });
const pathOf = ({ url }: WindowClient) => new URL(url).pathname;

/** Every message is shown, since Safari ends a subscription whose messages are not. */
async function show({ title, body, path, turns }: PushPayload): Promise<void> {
  const pages = await openPages();
  const isInView = pages.some((page) => page.focused && pathOf(page) === path);
  // Without `renotify`, one that replaces an earlier one makes no sound.
  const options = { body, tag: path, icon: '/icons/icon-192.png', silent: isInView, renotify: !isInView };
  await self.registration.showNotification(title, options);
  await navigator.setAppBadge?.(turns).catch(() => {});
  for (const page of pages) page.postMessage('pushed');
}

/** No page is taken away from what it shows, which may be a live game. */
async function open(path: string): Promise<unknown> {
  return (await openPages()).find((page) => pathOf(page) === path)?.focus() ?? self.clients.openWindow(path);
}

self.addEventListener('push', (event) => event.waitUntil(show(event.data?.json())));

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});
