// A player who behaves as the page does: reconnects, sends a move again until it shows, and keeps all that it saw.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Snapshot } from '../../src/protocol/game.ts';
import type { Me } from '../../src/protocol/players.ts';
import { sideAt } from '../../src/rules/board.ts';
import { below, type Random } from '../../tools/random.ts';
import { openSocket, requestJson } from '../../tools/site/client.ts';
import { MIN_PLIES, scriptedMove } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';

const PING_MS = 500;
export const SILENCE_MS = 1800;
const RETRY_MS = 200;
const RECHECK_MS = 5000;
export const TERMS = { rated: true, clock: { initialMs: 30_000, incrementMs: 0 } };

/** What the players share. */
export interface BotContext {
  readonly ports: readonly number[];
  /** Links to challenges, as friends would send them. */
  readonly challengeIds: string[];
  readonly slowChallengeIds: string[];
  /** Set when no new game should begin. */
  isWindingDown: boolean;
  thinkMs: number;
  repeats: number;
  recordSnapshot(snapshot: Snapshot): void;
}

/** Both players know the length of a game from its id. */
export const pliesOf = (gameId: string): number => MIN_PLIES + (gameId.charCodeAt(0) % 12);

export class Bot {
  readonly #account: Account;
  readonly #context: BotContext;
  readonly #random: Random;
  readonly #playing = new Set<string>();
  readonly #known = new Set<string>();
  #turn: number;
  #isStopped = false;

  constructor(account: Account, context: BotContext, random: Random) {
    this.#account = account;
    this.#context = context;
    this.#random = random;
    this.#turn = below(random, 100);
  }

  /** One who does not look for games plays only those that a tournament gives them. */
  async run(looksForGames: boolean): Promise<void> {
    while (!this.#isStopped) {
      await this.#findGame(looksForGames).catch(() => {});
      await sleep(RETRY_MS);
      // Two who accept each other's challenges wait in different games, until one of them looks again.
      for (let waited = 0; this.#playing.size > 0 && waited < RECHECK_MS; waited += RETRY_MS) await sleep(RETRY_MS);
    }
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** A load balancer that takes the processes in turn, whatever their health. */
  #port = (): number => this.#context.ports[this.#turn++ % this.#context.ports.length] ?? 0;
  #requestJson = <Answer>(path: string, body?: object) =>
    requestJson<Answer>(this.#port(), path, this.#account.cookie, body, SILENCE_MS);

  /** Holds a socket until it closes, falls silent, or `onEvent` returns true. */
  #listen(path: string, onEvent: (event: { type: string }, send: (text: string) => void) => boolean): Promise<void> {
    const socket = openSocket(this.#port(), path, this.#account.cookie);
    const send = (text: string) => socket.readyState === socket.OPEN && socket.send(text);
    let silentMs = 0;
    const heartbeat = setInterval(() => {
      silentMs += PING_MS;
      if (silentMs > SILENCE_MS || this.#isStopped) socket.terminate();
      else send('{"type":"ping"}');
    }, PING_MS);
    socket.on('message', (data) => {
      silentMs = 0;
      if (onEvent(JSON.parse(String(data)), send)) socket.terminate();
    });
    return new Promise((resolve) => socket.on('close', () => resolve(clearInterval(heartbeat))));
  }

  async #findGame(looksForGames: boolean): Promise<void> {
    const context = this.#context;
    for (const id of (await this.#requestJson<Me>('/api/me')).playing) void this.#play(id);
    if (this.#playing.size > 0 || context.isWindingDown || !looksForGames) return;
    const challengeId = context.challengeIds.shift();
    if (challengeId) {
      // Twice at once, on two processes, as after a lost answer.
      const accept = () => this.#requestJson<{ gameId: string }>(`/api/challenges/${challengeId}/accept`, {});
      await Promise.all([accept(), accept()].map(async (answer) => void this.#play((await answer).gameId)));
      return;
    }
    const isSeeking = this.#random() < 0.7;
    if (!isSeeking) {
      const made = await this.#requestJson<{ id: string }>('/api/challenges', TERMS).catch(() => undefined);
      if (made) context.challengeIds.push(made.id);
    }
    const until = performance.now() + 3000;
    let isAsked = !isSeeking;
    await this.#listen('/api/lobby/socket', (event, send) => {
      if (!isAsked) send('{"type":"seek","pool":"1+0","rated":true}');
      isAsked = true;
      if ('gameId' in event) void this.#play(String(event.gameId));
      return this.#playing.size > 0 || event.type === 'error' || performance.now() > until;
    });
  }

  async #play(id: string): Promise<void> {
    if (this.#known.has(id)) return;
    this.#known.add(id);
    this.#playing.add(id);
    const [context, plies] = [this.#context, pliesOf(id)];
    while (!this.#isStopped && this.#playing.has(id)) {
      let answered = -1;
      await this.#listen(`/api/games/${id}/socket`, (event, send) => {
        if (event.type !== 'game') return event.type === 'error';
        const snapshot = event as Snapshot;
        const ply = snapshot.moves.length;
        context.recordSnapshot(snapshot);
        if (snapshot.result) return this.#playing.delete(id);
        if (ply === answered || snapshot.players[sideAt(ply)].id !== this.#account.id) return false;
        answered = ply;
        // Some moves go twice, and some with an old one after them.
        const again = [ply, ply - 2].filter((old) => old >= 0 && this.#random() < 0.15);
        context.repeats += again.length;
        setTimeout(() => {
          for (const sent of [ply, ...again]) send(scriptedMove(plies, sent));
        }, this.#random() * context.thinkMs);
        return false;
      });
      if (this.#playing.has(id)) await sleep(RETRY_MS * this.#random());
    }
  }
}
