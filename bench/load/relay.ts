// The floor that the server is measured against. It takes the same traffic, and checks and stores nothing: it hands
// each move to both sockets of a game, pairs each seek with the next, answers pings, and gives every request `{}`.

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';

const PING = Buffer.from('{"type":"ping"}');

const games = new Map<string, Set<WebSocket>>();
let seeker: WebSocket | undefined;
let pairings = 0;

function joinLobby(socket: WebSocket): (data: Buffer) => void {
  socket.send('{"type":"lobby","waiting":[]}');
  return () => {
    const other = seeker;
    seeker = other ? undefined : socket;
    const paired = `{"type":"paired","gameId":"g${pairings++}"}`;
    if (other) for (const each of [other, socket]) each.send(paired);
  };
}

function joinGame(socket: WebSocket, url: string): (data: Buffer) => void {
  const sockets = games.get(url) ?? new Set();
  games.set(url, sockets.add(socket));
  socket.on('close', () => sockets.delete(socket) && sockets.size === 0 && games.delete(url));
  socket.send('{"moves":[]}');
  return (data) => {
    for (const each of sockets) each.send(data, { binary: false });
  };
}

const server = createServer({ keepAliveTimeout: 72_000 }, (_request, response) => response.end('{}'));
new WebSocketServer({ server }).on('connection', (socket, { url = '' }) => {
  const receive = url === '/api/lobby/socket' ? joinLobby(socket) : joinGame(socket, url);
  socket.on('error', () => {});
  socket.on('message', (data: Buffer) => (data.equals(PING) ? socket.send('{"type":"pong"}') : receive(data)));
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 8192 }, () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
