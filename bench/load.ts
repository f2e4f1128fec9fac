// Live games on loopback, a move a second in each, against `senk serve` in a process of its own.
// Moves are due on a fixed schedule and timed from when they were due, so a slow server cannot hide its delay.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { readFlags, reportFailure, wholeNumber } from '../src/cli/arguments.ts';
import { makePoint } from '../src/notation/pos.ts';
import type { Snapshot } from '../src/protocol/game.ts';
import { quantile } from './statistics.ts';

const WARM_UP_MOVES = 5;

/** Fills rows in a pattern that makes no line of three. */
function pointAt(ply: number): string {
  const row = Math.floor(ply / 12);
  const pair = Math.floor((ply % 12) / 2);
  return makePoint(row * 15 + 4 * Math.floor(pair / 2) + (pair % 2) + 2 * ((ply + row) % 2), 15);
}

async function startGame(url: string): Promise<WebSocket[]> {
  const post = (path: string, cookie = '', body = {}) =>
    fetch(`${url}/api/${path}`, {
      method: 'POST',
      headers: { cookie, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  const guest = async () => (await post('guest')).headers.get('set-cookie')?.split(';')[0] ?? '';
  const cookies = [await guest(), await guest()];
  const { id } = await (
    await post('challenges', cookies[0], { rated: false, side: 'x', clock: { initialMs: 600_000, incrementMs: 5000 } })
  ).json();
  const { gameId } = await (await post(`challenges/${id}/accept`, cookies[1])).json();
  const sockets = cookies.map(
    (cookie) => new WebSocket(`${url.replace('http', 'ws')}/api/games/${gameId}/socket`, { headers: { cookie } }),
  );
  await Promise.all(sockets.map((socket) => once(socket, 'message')));
  return sockets;
}

async function play(sockets: WebSocket[], startAt: number, plies: number, delays: number[]): Promise<void> {
  for (let ply = 0; ply < plies; ply++) {
    const [mover, opponent] = ply % 2 === 0 ? sockets : [...sockets].reverse();
    if (!mover || !opponent) return;
    const dueAt = startAt + ply * 1000;
    await sleep(Math.max(0, dueAt - performance.now()));
    mover.send(JSON.stringify({ type: 'move', ply, point: pointAt(ply) }));
    for (let moves = 0; moves <= ply; ) {
      const [data] = await once(opponent, 'message');
      const snapshot: Snapshot = JSON.parse(String(data));
      if (snapshot.result) throw new Error(`a game ended early: ${snapshot.result.reason}`);
      moves = snapshot.moves.length;
    }
    if (ply >= WARM_UP_MOVES) delays.push(performance.now() - dueAt);
  }
}

await reportFailure('load', async () => {
  const flags = readFlags(process.argv.slice(2), ['games', 'seconds', 'database-url']);
  const games = Number(wholeNumber('--games', flags.games ?? '500', 1, 9000));
  const seconds = Number(wholeNumber('--seconds', flags.seconds ?? '40', 1, 170));
  const folder = mkdtempSync(join(tmpdir(), 'senk-load-'));
  const env = {
    ...process.env,
    SENK_RATE_LIMITS: 'off',
    SENK_FIRST_MOVE_SECONDS: '600',
    DATABASE_URL: flags['database-url'] ?? '',
  };
  const args = ['dist/cli/senk.js', 'serve', '--port', '0', '--host', '127.0.0.1', '--data', folder];
  const server = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const url = /http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
    const tables: WebSocket[][] = [];
    while (tables.length < games) tables.push(await startGame(url));
    console.error(`${games} games have begun. Playing for ${WARM_UP_MOVES + seconds} s…`);
    const delays: number[] = [];
    const start = performance.now() + 500;
    await Promise.all(
      tables.map((sockets, index) => play(sockets, start + (1000 * index) / games, WARM_UP_MOVES + seconds, delays)),
    );
    const peakMb =
      (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
    const [median, p99, longest] = [0.5, 0.99, 1].map((share) => quantile(delays, share).toFixed(1));
    console.log(
      `${delays.length} moves to the opponent's socket: median ${median} ms, p99 ${p99} ms (target 25), longest ${longest} ms`,
    );
    console.log(`The server's peak memory: ${peakMb.toFixed(0)} MB (target 250)`);
    if (quantile(delays, 0.99) > 25 || peakMb > 250) process.exitCode = 1;
  } finally {
    server.kill();
    await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  }
});
