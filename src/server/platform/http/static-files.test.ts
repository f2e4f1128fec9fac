import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { startSite } from '../../../../tools/site/in-process.ts';
import { installedBuild } from '../../../engine/installed.ts';
import { PAGES } from '../../../protocol/pages.ts';

const { url, stop } = await startSite();
afterAll(stop);

const get = (path, headers = {}) => fetch(url + path, { headers });
const shell = readFileSync('dist/web/index.html', 'utf8');
const script = `/assets/${readdirSync('dist/web/assets').find((name) => /^index.*\.js$/.test(name))}`;
const engine = `/engine/${await installedBuild()}/simd.wasm`;

const apps = Object.values(PAGES).filter((page) => page !== PAGES.learn && page !== PAGES.guide);

test.each([...apps, '/play/friend/', '/?from=link'])('%s is the app, checked afresh each time', async (path) => {
  const response = await get(path);
  expect([response.status, response.headers.get('cache-control'), await response.text()]).toEqual([
    200,
    'no-cache',
    shell,
  ]);
});

test.each([
  ['gzip, deflate, br', 'br'],
  ['gzip, deflate', 'gzip'],
  ['identity', null],
])('a client that accepts %s gets %s, to keep for good', async (accepted, encoding) => {
  for (const [path, type] of [
    [script, /javascript/],
    [engine, /^application\/wasm/],
  ]) {
    const response = await get(path, { 'accept-encoding': accepted });
    expect(response.headers.get('content-encoding')).toBe(encoding);
    expect(response.headers.get('content-type')).toMatch(type);
    expect(response.headers.get('cache-control')).toBe('public, max-age=31536000, immutable');
    expect(response.headers.get('vary')).toMatch(/accept-encoding/i);
    expect(Buffer.from(await response.arrayBuffer()).equals(readFileSync(`dist/web${path}`))).toBe(true);
  }
});

test.each([
  ['/learn/open-three', {}, 'en', 'The open three'],
  ['/learn/open-three/', { 'accept-language': 'es, fr-HT;q=0.9, en;q=0.8' }, 'fr', 'Le trois ouvert'],
  ['/learn/open-three?lang=ht', { 'accept-language': 'fr' }, 'ht', 'Twa ouvè'],
  ['/learn?lang=../..&lang=x', {}, 'en', 'Learn'],
])('%s with %j comes already drawn in %s', async (path, headers, language, title) => {
  const response = await get(path, headers);
  const html = await response.text();
  expect(response.headers.get('vary')).toMatch(/accept-language/i);
  for (const part of [
    `<html lang="${language}"`,
    `<title>${title} · Senk</title>`,
    `<h1>${title}</h1>`,
    'hreflang="ht"',
  ]) {
    expect(html).toContain(part);
  }
  expect((await get('/learn/nothing', { accept: 'text/html' })).status).toBe(404);
});

test('the service worker is never cached for long', async () => {
  expect((await get('/service-worker.js')).headers.get('cache-control')).toBe('no-cache');
});

test('an unknown address is 404: the app for a browser, JSON for a program', async () => {
  const page = await get('/nowhere', { accept: 'text/html' });
  expect([page.status, await page.text()]).toEqual([404, shell]);
  const file = await get('/assets/gone.js');
  expect([file.status, (await file.json()).code]).toEqual([404, 'not-found']);
});

test.each(['/..%2f..%2fpackage.json', '/assets/%2e%2e%2f%2e%2e%2f.senk-built', '/%00', '/%E0%A4%A', '/assets/'])(
  '%s is refused',
  async (path) => {
    expect([400, 403, 404]).toContain((await get(path)).status);
  },
);

test('the policy allows WebAssembly and nothing from elsewhere, and does not force HTTPS', async () => {
  const { headers } = await get('/');
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'self';.*;script-src 'self' 'wasm-unsafe-eval';/,
  );
  expect(headers.get('content-security-policy')).not.toContain('upgrade-insecure-requests');
  expect(headers.has('strict-transport-security')).toBe(false);
});

test("'unsafe-eval' comes with the engine's worker in every encoding and in a 304, and with nothing else", async () => {
  const worker = `/assets/${readdirSync('dist/web/assets').find((name) => /worker.*\.js$/.test(name))}`;
  const allowsEval = ({ headers }) => headers.get('content-security-policy').includes("'unsafe-eval'");
  for (const encoding of ['br', 'gzip', 'identity']) {
    const whole = await get(worker, { 'accept-encoding': encoding });
    // Without a Cache-Control of its own, fetch would ask for the whole file.
    const asking = { 'if-none-match': whole.headers.get('etag'), 'cache-control': 'max-age=0' };
    const unchanged = await get(worker, { 'accept-encoding': encoding, ...asking });
    expect([whole.status, allowsEval(whole), unchanged.status, allowsEval(unchanged)]).toEqual([200, true, 304, true]);
  }
  for (const path of ['/', '/learn', '/service-worker.js', script, `/?${worker}`, `${worker}x`])
    expect(allowsEval(await get(path, { accept: 'text/html' })), path).toBe(false);
});

test('/healthz answers', async () => expect((await get('/healthz')).status).toBe(200));
