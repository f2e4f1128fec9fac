// The limit that the server is measured against: it hands each message to both sockets of a game, and answers pings.

import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';

const PING = Buffer.from('{"type":"ping"}');

const games = new Map<string, Set<WebSocket>>();
const server: WebSocketServer = new WebSocketServer({ host: '127.0.0.1', port: 0, backlog: 8192 }, () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);

server.on('connection', (socket, { url = '' }) => {
  const sockets = games.get(url) ?? new Set();
  games.set(url, sockets.add(socket));
  socket.on('message', (data: Buffer) => {
    if (data.length === PING.length && data.equals(PING)) socket.send('{"type":"pong"}');
    else for (const each of sockets) each.send(data, { binary: false });
  });
  socket.on('error', () => {}).on('close', () => sockets.delete(socket) && sockets.size === 0 && games.delete(url));
  socket.send('{"moves":[]}');
});
