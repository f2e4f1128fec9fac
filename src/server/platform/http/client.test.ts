import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { Client } from './client.ts';

async function connect(now) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const peer = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  onTestFinished(() => {
    peer.terminate();
    server.close();
  });
  const [socket] = await once(server, 'connection');
  const client = new Client(socket, undefined, { wall: now, monotonic: now }, new Set());
  await once(socket, 'pong');
  return { client, socket, peer };
}

test('a quiet client of a process whose heartbeats come late is pinged before it counts as stale', async () => {
  let now = 0;
  const { client, socket, peer } = await connect(() => now);
  for (let beat = 0; beat < 10; beat++) {
    now += 2000;
    expect(client.isStale).toBe(false);
    client.heartbeat();
    // Whatever the heartbeat sent has been answered by the time that this has.
    peer.once('message', () => peer.ping());
    client.send({ type: 'pong' });
    await once(socket, 'ping');
  }
});

test('an event of any length arrives whole', async () => {
  const { client, peer } = await connect(() => 0);
  for (const length of [0, 125, 126, 65_535, 65_536, 100_000]) {
    client.send('é'.repeat(length));
    const [data, isBinary] = await once(peer, 'message');
    expect([JSON.parse(data), isBinary]).toEqual(['é'.repeat(length), false]);
  }
});
