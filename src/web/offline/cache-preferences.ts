// What this device wants kept besides the app itself. The page writes it and the service worker reads it, through the
// one kind of storage that both can reach with no more code than this.

export interface Wishes {
  readonly language: string;
  /** The engine build of the unfinished game, which may be older than the app's. */
  readonly build: string;
}

/** What the page says to a service worker. */
export type Signal = 'wishes-changed' | 'take-over';

const CACHE = 'senk-wishes-1';
const KEY = '/wishes';

export async function writeWishes(wishes: Wishes): Promise<void> {
  await (await caches.open(CACHE)).put(KEY, new Response(JSON.stringify(wishes)));
}

export async function readWishes(): Promise<Partial<Wishes>> {
  const response = await caches.match(KEY, { cacheName: CACHE });
  return (await response?.json().catch(() => undefined)) ?? {};
}
