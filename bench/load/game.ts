// One game between two simulated pages, who move whenever the schedule says.

import type { Snapshot } from '../../src/protocol/game.ts';
import { scriptedMove } from '../../tools/site/scripted-games.ts';
import type { SimulatedPage } from './page.ts';

export interface GameListener {
  /** A move has reached the opponent's socket. */
  onDelivered(dueAt: number): void;
  /** The game can take another move. */
  onIdle(game: LoadGame): void;
  onFinished(game: LoadGame): void;
  onFailure(what: string): void;
}

/** A snapshot or a refusal from Senk; or from the relay, a move as it was sent. */
type Received = Partial<Pick<Snapshot, 'moves' | 'result' | 'players'>> & { ply?: number; code?: string };

const IN_PLAY = Buffer.from('"result":null');

export class LoadGame {
  readonly id: string;
  readonly pages: SimulatedPage[] = [];
  readonly #plies: number;
  readonly #listener: GameListener;
  /** Which of the pages has X. */
  #first = 0;
  #ply = 0;
  #connected = 0;
  /** When the move that is on its way was due. */
  #dueAt: number | undefined;

  /** The game ends with a five after `plies` moves. */
  constructor(id: string, plies: number, listener: GameListener) {
    this.id = id;
    this.#plies = plies;
    this.#listener = listener;
  }

  get isMoveInFlight(): boolean {
    return this.#dueAt !== undefined;
  }

  /** Resolves once the page has the game's state. */
  add(page: SimulatedPage): Promise<void> {
    return this.#connect(page, this.pages.push(page) - 1);
  }

  cut(): void {
    this.#connected = 0;
    for (const page of this.pages) page.cut();
  }

  reconnect(): Promise<unknown> {
    return Promise.all(this.pages.map((page, index) => this.#connect(page, index)));
  }

  move(dueAt: number): void {
    this.#dueAt = dueAt;
    this.pages[(this.#first + this.#ply) % 2]?.send(scriptedMove(this.#plies, this.#ply));
  }

  async #connect(page: SimulatedPage, index: number): Promise<void> {
    await page.join(this.id, (data) => this.#receive(index, data));
    if (++this.#connected === 2) this.#listener.onIdle(this);
  }

  #receive(index: number, data: Buffer): void {
    const isOpponent = index !== (this.#first + this.#ply) % 2;
    // Parsing the mover's own copy would only take CPU from the server.
    if (!isOpponent && this.#connected === 2 && data.includes(IN_PLAY)) return;
    const { moves, ply = -1, result, players, code }: Received = JSON.parse(data.toString());
    if (code) this.#listener.onFailure(`refused: ${code}`);
    if (result && result.reason !== 'five') this.#listener.onFailure(`ended: ${result.reason}`);
    if (this.#connected < 2 && players) this.#first = players.x.id === this.pages[0]?.account.id ? 0 : 1;
    if (!isOpponent || this.#dueAt === undefined || (moves?.length ?? ply + 1) <= this.#ply) return;
    this.#listener.onDelivered(this.#dueAt);
    this.#dueAt = undefined;
    if (++this.#ply === this.#plies) this.#listener.onFinished(this);
    else this.#listener.onIdle(this);
  }
}
