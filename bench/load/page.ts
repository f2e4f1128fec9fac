// One signed-in player, who sends what Senk's page sends: from the lobby, through quick pairing, to a game and back.

import { setTimeout as sleep } from 'node:timers/promises';
import { PING_AFTER_MS } from '../../src/protocol/heartbeat.ts';
import { requestJson } from '../../tools/site/client.ts';
import type { Account } from '../../tools/site/storage.ts';
import { RawSocket } from './raw-socket.ts';

/** What differs between the pages of two versions. */
export interface PageTraffic {
  /** How long a game's socket stays quiet before a ping. With 0, there are no pings. */
  readonly pingAfterMs: number;
  /** How often the page looks whether a ping is due. */
  readonly pingCheckMs: number;
  readonly isSeekProbed: boolean;
  /** The requests under /api that it makes at each step. */
  readonly onGameEnd: readonly string[];
  readonly onLobby: readonly string[];
  onGameStart(gameId: string): readonly string[];
}

export const CURRENT_PAGE: PageTraffic = {
  pingAfterMs: PING_AFTER_MS.game,
  pingCheckMs: 100,
  isSeekProbed: true,
  onGameEnd: ['session'],
  onLobby: ['challenges', 'games', 'session'],
  onGameStart: () => [],
};

export const FIRST_RELEASE_PAGE: PageTraffic = {
  pingAfterMs: 1500,
  pingCheckMs: 500,
  isSeekProbed: false,
  onGameEnd: ['session'],
  onLobby: ['challenges', 'games', 'session'],
  onGameStart: (id) => [`games/${id}`, 'session'],
};

export interface Site {
  /** The port of any of its processes, as a load balancer would choose. */
  port(): number;
  readonly traffic: PageTraffic;
  /** Counts something that must not happen. */
  fail(what: string): void;
}

const PING = '{"type":"ping"}';
const PONG = Buffer.from('{"type":"pong"}');
const LOBBY_LIST = Buffer.from('{"type":"lobby"');
const MAX_CONNECT_TRIES = 100;

export class SimulatedPage {
  readonly account: Account;
  readonly #site: Site;
  #socket: RawSocket | undefined;
  #pingAfterMs = 0;
  /** When it last heard from the server, or pinged it. */
  #activeAt = 0;

  constructor(site: Site, account: Account) {
    this.#site = site;
    this.account = account;
  }

  /** Goes to the lobby from a game that has ended. Resolves with the id of the next one. */
  async seek(pool: string): Promise<string> {
    const { onGameEnd, onLobby, isSeekProbed } = this.#site.traffic;
    this.#close();
    await this.#get(onGameEnd);
    void this.#get(onLobby);
    const gameId = await new Promise<string>((resolve, reject) => {
      const onText = (data: Buffer) => {
        if (data.includes(LOBBY_LIST)) return;
        const event = JSON.parse(data.toString());
        if (event.type === 'paired') resolve(event.gameId);
        else if (event.type === 'probe') this.send('{"type":"here"}');
        else this.#site.fail(`in the lobby: ${event.code ?? event.type}`);
      };
      this.#connect('/api/lobby/socket', PING_AFTER_MS.lobby, onText).then(
        () => this.send(JSON.stringify({ type: 'seek', pool, rated: true, probed: isSeekProbed || undefined })),
        reject,
      );
    });
    this.#close();
    void this.#get(this.#site.traffic.onGameStart(gameId));
    return gameId;
  }

  /** Resolves once the first snapshot has come. `data` is good only during the call. */
  join(gameId: string, onText: (data: Buffer) => void): Promise<void> {
    return this.#connect(`/api/games/${gameId}/socket`, this.#site.traffic.pingAfterMs, onText);
  }

  send(text: string): void {
    this.#socket?.send(text);
  }

  /** Returns whether it pinged. */
  pingIfQuiet(now: number): boolean {
    if (!this.#socket || this.#pingAfterMs === 0 || now - this.#activeAt <= this.#pingAfterMs) return false;
    this.#activeAt = now;
    this.#socket.send(PING);
    return true;
  }

  /** As when the network goes. */
  cut(): void {
    this.#socket?.cut();
    this.#socket = undefined;
  }

  #close(): void {
    this.#socket?.close();
    this.#socket = undefined;
  }

  #get(paths: readonly string[]): Promise<unknown> {
    const get = (path: string) =>
      requestJson(this.#site.port(), `/api/${path}`, this.account.cookie).catch((error: Error) =>
        this.#site.fail(`request failed: ${error.message}`),
      );
    return Promise.all(paths.map(get));
  }

  async #connect(path: string, pingAfterMs: number, onText: (data: Buffer) => void): Promise<void> {
    this.#pingAfterMs = pingAfterMs;
    for (let tries = 0; tries < MAX_CONNECT_TRIES; tries++) {
      const isOpen = await new Promise<boolean>((resolve) => {
        let hasHeard = false;
        const socket = new RawSocket(this.#site.port(), path, this.account.cookie, {
          onText: (data) => {
            if (!hasHeard) {
              this.#socket = socket;
              hasHeard = true;
              resolve(true);
            }
            if (this.#socket !== socket) return;
            this.#activeAt = performance.now();
            if (!data.equals(PONG)) onText(data);
          },
          onClose: () => (this.#socket === socket ? this.#site.fail('socket closed') : resolve(false)),
        });
      });
      if (isOpen) return;
      await sleep(250 + 500 * Math.random());
    }
    throw new Error('a player could not connect');
  }
}
