// Two players who play one game after another, a move whenever the schedule says.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Snapshot } from '../../src/protocol/game.ts';
import { moveIn } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';
import { Line } from './raw-socket.ts';

/** Where the games are played: Senk, or the relay. */
export interface Venue {
  /** The port of any of its processes, as a load balancer would choose. */
  port(): number;
  newGame(players: readonly [Account, Account]): Promise<string>;
}

export interface Scorer {
  /** A move has reached the opponent's socket. */
  delivered(dueAt: number): void;
  finished(): void;
  /** Something that must not happen. */
  failed(what: string): void;
  /** The length of the table's next game. */
  plies(isFirst: boolean): number;
}

/** A snapshot from Senk, or a move as it was sent, from the relay. */
type News = Partial<Pick<Snapshot, 'moves' | 'result' | 'players'>> & { ply?: number; code?: string };

const GOES_ON = Buffer.from('"result":null');
const PING = '{"type":"ping"}';
const PONG = Buffer.from('{"type":"pong"}');

export class Table {
  readonly #venue: Venue;
  readonly #players: readonly [Account, Account];
  readonly #scorer: Scorer;
  /** When the moves were due that have yet to arrive. The first is on its way, unless the table is between games. */
  readonly #due: number[] = [];
  #sockets: Line[] = [];
  #gameId = '';
  /** Which of the players has X. */
  #first = 0;
  #plies = 0;
  #ply = 0;
  #isSeated = false;
  /** When the table last had news, or asked for some. */
  #stirredAt = 0;

  constructor(venue: Venue, players: readonly [Account, Account], scorer: Scorer) {
    this.#venue = venue;
    this.#players = players;
    this.#scorer = scorer;
  }

  get owed(): number {
    return this.#due.length;
  }

  async begin(): Promise<void> {
    this.#plies = this.#scorer.plies(this.#gameId === '');
    this.#ply = 0;
    this.#gameId = await this.#venue.newGame(this.#players);
    await this.connect();
  }

  /** Resolves when both players have the game's state. */
  async connect(): Promise<void> {
    this.#sockets = await Promise.all(this.#players.map((player, seat) => this.#connect(player, seat)));
    this.#isSeated = true;
    if (this.#due.length > 0) this.#send();
  }

  cut(): void {
    this.#isSeated = false;
    for (const socket of this.#sockets.splice(0)) socket.cut();
  }

  owe(dueAt: number): void {
    if (this.#due.push(dueAt) === 1 && this.#isSeated) this.#send();
  }

  /** As each player's page does when it has heard nothing for a while. */
  pingIfQuiet(now: number, quietMs: number): void {
    if (!this.#isSeated || now - this.#stirredAt <= quietMs) return;
    this.#stirredAt = now;
    for (const socket of this.#sockets) socket.send(PING);
  }

  async #connect({ cookie }: Account, seat: number): Promise<Line> {
    for (let tries = 0; tries < 100; tries++) {
      const line = await new Promise<Line | undefined>((resolve) => {
        let isUp = false;
        const opened: Line = new Line(this.#venue.port(), `/api/games/${this.#gameId}/socket`, cookie, {
          onText: (data) => {
            this.#hear(seat, opened, data);
            if (!isUp) resolve(opened);
            isUp = true;
          },
          onClose: () => (this.#sockets.includes(opened) ? this.#scorer.failed('socket closed') : resolve(undefined)),
        });
      });
      if (line) return line;
      await sleep(250 + 500 * Math.random());
    }
    throw new Error('a player could not connect');
  }

  #send(): void {
    this.#sockets[(this.#first + this.#ply) % 2]?.send(moveIn(this.#plies, this.#ply));
  }

  #hear(seat: number, socket: Line, data: Buffer): void {
    if (data.length === PONG.length && data.equals(PONG)) return;
    const isOpponent = socket === this.#sockets[seat] && seat !== (this.#first + this.#ply) % 2;
    // The mover's own copy of a game that goes on is not worth reading.
    if (!isOpponent && this.#isSeated && data.includes(GOES_ON)) return;
    this.#stirredAt = performance.now();
    const { moves, ply = -1, result, players, code }: News = JSON.parse(data.toString());
    if (code) this.#scorer.failed(`refused: ${code}`);
    if (result && result.reason !== 'five') this.#scorer.failed(`ended: ${result.reason}`);
    if (!this.#isSeated && players) this.#first = players.x.id === this.#players[0].id ? 0 : 1;
    if (!isOpponent || (moves?.length ?? ply + 1) <= this.#ply) return;
    this.#scorer.delivered(this.#due.shift() ?? 0);
    if (++this.#ply === this.#plies) this.#finish();
    else if (this.#due.length > 0) this.#send();
  }

  #finish(): void {
    this.#scorer.finished();
    this.#isSeated = false;
    for (const socket of this.#sockets.splice(0)) socket.close();
    this.begin().catch((error: Error) => this.#scorer.failed(`no next game: ${error.message}`));
  }
}
