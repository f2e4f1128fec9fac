// What the service worker should cache besides the app itself. The page writes it and the service worker reads it,
// through the Cache API, which both can reach with little code.

export interface CachePreferences {
  readonly language: string;
  /** The engine build of the unfinished game, which may be older than the app's. */
  readonly build: string;
  /** The pages that need the server are of no use offline, so a first move does not wait behind them. */
  readonly online: boolean;
}

/** What the page posts to a service worker. Released pages and workers use these values, and the names below. */
export type WorkerMessage = 'wishes-changed' | 'take-over';

const CACHE = 'senk-wishes-1';
const KEY = '/wishes';

export async function writeCachePreferences(preferences: CachePreferences): Promise<void> {
  await (await caches.open(CACHE)).put(KEY, new Response(JSON.stringify(preferences)));
}

export async function readCachePreferences(): Promise<Partial<CachePreferences>> {
  const response = await caches.match(KEY, { cacheName: CACHE });
  return (await response?.json().catch(() => undefined)) ?? {};
}
