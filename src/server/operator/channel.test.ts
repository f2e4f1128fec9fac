import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../platform/database/open.ts';
import { connectToServer, openChannel } from './channel.ts';

function newRoom() {
  const folder = mkdtempSync(join(tmpdir(), 'senk-channel-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const room = join(folder, 'operator');
  mkdirSync(room);
  return { folder, room };
}

test('a server that never answers is given up on, with the likely cause', async () => {
  const { folder, room } = newRoom();
  const mute = createServer().listen(join(room, 'senk.sock'));
  await once(mute, 'listening');
  const channel = await connectToServer(folder);
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const asking = channel.ask({ type: 'hold' });
  vi.advanceTimersByTime(30_000);
  vi.useRealTimers();
  await expect(asking).rejects.toThrow('has not answered in 30 s; if it is suspended');
  channel.close();
  mute.close();
});

test('closing the channel leaves what the operator keeps beside it', async () => {
  const { folder, room } = newRoom();
  writeFileSync(join(room, 'backup.db'), 'precious');
  const store = await openStore({ folder });
  const close = await openChannel(store, folder);
  await close();
  await store.close();
  expect(readdirSync(room)).toEqual(['backup.db']);
});
