// A phone in a tournament: it follows the tournament's socket, and plays each game that it is given.

import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { Snapshot } from '../../src/protocol/game.ts';
import { PING_AFTER_MS } from '../../src/protocol/heartbeat.ts';
import type { TournamentEvent } from '../../src/protocol/tournaments.ts';
import { openSocket, requestJson } from '../../tools/site/client.ts';
import { scriptedMove } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';

export interface Field {
  readonly path: string;
  readonly isArena: boolean;
  port(): number;
  thinkMs(round: number): number;
}

/** From 20 to 55, and the same for both players. */
const pliesOf = (gameId: string): number => 20 + Number.parseInt(gameId.charAt(0), 36);

function play(field: Field, account: Account, gameId: string, round: number): void {
  const socket = openSocket(field.port(), `/api/games/${gameId}/socket`, account.cookie);
  let answered = -1;
  socket.on('message', (data) => {
    const { moves, result, toAct }: Partial<Snapshot> = JSON.parse(String(data));
    if (result) return socket.close();
    if (!moves || toAct !== account.id || moves.length === answered) return;
    answered = moves.length;
    setTimeout(() => socket.send(scriptedMove(pliesOf(gameId), moves.length)), field.thinkMs(round));
  });
}

/**
 * Resolves once the player is in. `bytes` fills up: what the tournament's socket carried in each round, both ways.
 * In an arena, each of the player's games begins a round.
 */
export async function enter(field: Field, account: Account) {
  await requestJson(field.port(), `${field.path}/join`, account.cookie, {});
  const socket = openSocket(field.port(), `${field.path}/socket`, account.cookie);
  const bytes: number[] = [];
  let wire: Socket;
  let [round, counted, gameId] = [0, 0, ''];
  const pings = setTimeout(() => socket.send('{"type":"ping"}'), PING_AFTER_MS.tournament);
  socket.on('upgrade', (response) => {
    wire = response.socket;
  });
  socket.on('close', () => clearTimeout(pings));
  socket.on('message', (data) => {
    const { summary, own }: Partial<TournamentEvent> = JSON.parse(String(data));
    pings.refresh();
    const newGameId = own?.gameId !== gameId && own?.gameId;
    round = field.isArena ? round + Number(Boolean(newGameId)) : (summary?.round ?? round);
    bytes[round] = (bytes[round] ?? 0) + wire.bytesRead + wire.bytesWritten - counted;
    counted = wire.bytesRead + wire.bytesWritten;
    if (!newGameId) return;
    gameId = newGameId;
    play(field, account, gameId, round);
  });
  await once(socket, 'open');
  return { bytes, cut: () => socket.terminate() };
}
