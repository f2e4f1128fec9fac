import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { Client } from './client.ts';

test('a quiet client of a process whose beats come late is pinged before it counts as stale', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const peer = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  onTestFinished(() => {
    vi.useRealTimers();
    peer.terminate();
    server.close();
  });
  const [socket, request] = await once(server, 'connection');
  const client = new Client(socket, request.socket, undefined);
  await once(socket, 'pong');

  for (let beat = 0; beat < 10; beat++) {
    vi.advanceTimersByTime(2000);
    expect(client.isStale).toBe(false);
    client.beat();
    // Whatever the beat sent has been answered by the time that this has.
    peer.once('message', () => peer.ping());
    client.send({ type: 'pong' });
    await once(socket, 'ping');
  }
});
