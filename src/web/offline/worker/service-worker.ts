// Precaches the app, one language and one compilation of the engine, and serves them cache-first.

import './notifications.ts';
import './unsent-moves.ts';
import { bestWasmTarget, enginePath } from '../../../engine/wasm-target.ts';
import { PAGES } from '../../../protocol/pages.ts';
import { readCachePreferences, type WorkerMessage } from '../cache-preferences.ts';

declare const self: ServiceWorkerGlobalScope;

/** The bundler fills this in. Every path has its content's hash in its name. */
declare const RELEASE: {
  readonly version: string;
  readonly build: string;
  /** The script that this version's HTML names. */
  readonly entry: string;
  readonly files: readonly string[];
  /** What a first game does not need. */
  readonly later: readonly string[];
  /** What needs the server. */
  readonly online: readonly string[];
  readonly languages: Readonly<Record<string, readonly string[]>>;
};

const release = RELEASE;
const APP_PREFIX = 'senk-app-';
const APP = APP_PREFIX + release.version;
/** Apart from the app, since an unfinished game keeps its build through an update. */
const ENGINES = 'senk-engines';
const SHELL = '/';

const PAGE = new RegExp(`^(${Object.values(PAGES).join('|').replace(/:\w+/g, '[^/]+')})/?$`);
const engineUrl = (build: string) => `/${enginePath(build, bestWasmTarget())}`;

/** What the page has just loaded comes from the browser's own cache, so nothing crosses the network twice. */
async function precache(cacheName: string, path: string): Promise<void> {
  const cache = await caches.open(cacheName);
  if (await cache.match(path, { ignoreVary: true })) return;
  const older = await caches.match(path, { ignoreVary: true });
  await (older ? cache.put(path, older) : cache.add(path));
}

async function precacheShell(): Promise<void> {
  for (const cache of ['force-cache', 'reload'] as const) {
    const response = await fetch(SHELL, { cache });
    if ((await response.clone().text()).includes(release.entry)) return (await caches.open(APP)).put(SHELL, response);
  }
  throw new Error('the server has moved on to another version');
}

async function cachePreferredFiles(): Promise<void> {
  const { language = '', build = release.build, online } = await readCachePreferences();
  await Promise.all([
    ...(online ? release.online : []).map((path) => precache(APP, path)),
    ...(release.languages[language] ?? []).map((path) => precache(APP, path)),
    precache(ENGINES, engineUrl(release.build)),
    // An older build may be gone from the server, and the page copes with that.
    build !== release.build && precache(ENGINES, engineUrl(build)).catch(() => {}),
  ]);
}

async function deleteOldCaches(): Promise<void> {
  // Another tab may be in mid-game on the old version. Its files then stay until the next update.
  if ((await self.clients.matchAll({ includeUncontrolled: true })).length > 1) return;
  for (const name of await caches.keys()) if (name.startsWith(APP_PREFIX) && name !== APP) await caches.delete(name);
  const { build = release.build } = await readCachePreferences();
  const engines = await caches.open(ENGINES);
  for (const request of await engines.keys()) {
    if (![build, release.build].some((kept) => request.url.endsWith(engineUrl(kept)))) await engines.delete(request);
  }
}

async function respond(request: Request, path: string): Promise<Response> {
  if (request.mode !== 'navigate') return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
  const shell = await caches.match(SHELL, { cacheName: APP, ignoreVary: true });
  if (!shell) return fetch(request);
  return PAGE.test(path) ? shell : fetch(request).catch(() => shell);
}

self.addEventListener('install', (event) => {
  // Without a route of our own, Chromium also asks the server for each page while this worker starts.
  const routing = event as { addRoutes?(rule: object): Promise<void> };
  routing.addRoutes?.({ condition: { requestMode: 'navigate' }, source: 'fetch-event' }).catch(() => {});
  const precacheAll = (paths: readonly string[]) => Promise.all(paths.map((path) => precache(APP, path)));
  // On a slow connection, the puzzles and the analysis must not hold up the computer's first reply.
  event.waitUntil(
    Promise.all([precacheShell(), cachePreferredFiles(), precacheAll(release.files)]).then(() =>
      precacheAll(release.later),
    ),
  );
});

self.addEventListener('activate', (event) => {
  event.waitUntil(deleteOldCaches().then(() => self.clients.claim()));
});

self.addEventListener('message', (event) => {
  const message = event.data as WorkerMessage;
  event.waitUntil(message === 'take-over' ? self.skipWaiting() : cachePreferredFiles().catch(() => {}));
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const isOurs = request.mode === 'navigate' || /^\/(assets|engine)\//.test(pathname);
  if (request.method === 'GET' && origin === location.origin && isOurs) event.respondWith(respond(request, pathname));
});
