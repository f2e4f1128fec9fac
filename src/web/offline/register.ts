// The page's side of offline use. A new version waits until the player asks for it or closes the app.

import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { computerGame } from '../computer/state.ts';
import { friendGame } from '../friend/state.ts';
import { language } from '../messages/language.ts';
import { type WorkerMessage, writeCachePreferences } from './cache-preferences.ts';

const waiting = signal<ServiceWorker | null>(null);
export const hasUpdate = computed(() => waiting.value !== null);

const post = (worker: ServiceWorker | null, message: WorkerMessage) => worker?.postMessage(message);

export function applyUpdate(): void {
  const worker = waiting.value;
  // Another tab may have let it take over already.
  if (worker?.state !== 'installed') {
    location.reload();
    return;
  }
  worker.addEventListener('statechange', () => worker.state === 'activated' && location.reload());
  post(worker, 'take-over');
}

/** `onlineChunk` has a value once that chunk has been loaded. */
export async function registerServiceWorker(onlineChunk: ReadonlySignal<unknown>): Promise<void> {
  const build = computed(() => computerGame.value.build);
  const hasPlayed = computed(() => [computerGame, friendGame].some(({ value }) => value.game.moves.length > 0));
  const wantsOnline = computed(() => hasPlayed.value || onlineChunk.value !== undefined);
  const preferences = () => ({ language: language.value, build: build.value, online: wantsOnline.value });
  try {
    await writeCachePreferences(preferences());
    const registration = await navigator.serviceWorker.register('/service-worker.js');
    const noteWaiting = () => {
      if (registration.active && registration.waiting) waiting.value = registration.waiting;
    };
    const watchInstalling = () => registration.installing?.addEventListener('statechange', noteWaiting);
    registration.addEventListener('updatefound', watchInstalling);
    watchInstalling();
    noteWaiting();
    effect(() => {
      writeCachePreferences(preferences()).then(
        () => {
          for (const state of ['installing', 'waiting', 'active'] as const) post(registration[state], 'wishes-changed');
        },
        () => {},
      );
    });
  } catch {
    // Over plain HTTP, or with storage blocked, there is no service worker. The app then needs its server to load.
  }
}
