import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createApp } from '../../src/server/app/app.ts';
import { readSettings } from '../../src/server/app/settings.ts';

/** The real server in this process, on a free loopback port, with data of its own that goes when it stops. */
export async function startSite(siteRoot = resolve('dist/web'), env: NodeJS.ProcessEnv = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'senk-data-'));
  const settings = readSettings({ SENK_LOG: 'error', ...env });
  const { app, services, start } = await createApp({ ...settings, version: 'test', siteRoot, storage: { folder } });
  const sent: { path: string; bytes: number }[] = [];
  app.server.on('request', ({ socket, url = '' }, response) => {
    const before = socket.bytesWritten;
    response.on('finish', () => sent.push({ path: url, bytes: socket.bytesWritten - before }));
  });
  const stop = async () => {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  };
  /** Moves the site's time on, as if it had served meanwhile. It takes up the latest time that a lease holds. */
  const skip = async (ms: number) => {
    const { store, leases } = services;
    const until = store.now() + ms;
    while (store.now() < until || !leases.own) {
      if (store.now() < until) await store.db.updateTable('leases').set({ alive_at: until }).execute();
      await sleep(50);
    }
  };
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  await start();
  return { url, sent, services, skip, stop };
}
