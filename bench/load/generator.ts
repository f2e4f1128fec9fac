// Many games on one fixed schedule of moves. A move is timed from when it was due, so a slow server cannot hide its
// delay. Each goes to a game chosen by lot, so a player's thinking times are spread exponentially.

import { setTimeout as sleep } from 'node:timers/promises';
import { showProgress } from '../../tools/progress.ts';
import { below, pick, seededRandom } from '../../tools/random.ts';
import { MIN_PLIES } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';
import { type GameListener, LoadGame } from './game.ts';
import { type PageTraffic, SimulatedPage, type Site } from './page.ts';

const PLIES = { min: 20, max: 60 };
/** Not 1+0, in which these players would lose on time. */
const POOLS = ['3+2', '5+3', '10+5'];
const STARTED_AT_ONCE = 24;
const LATE_MOVES_MS = 15_000;
const PING_TICK_MS = 5;

/** What is under load: Senk, or the relay. */
export interface Target {
  /** The port of any of its processes, as a load balancer would choose. */
  port(): number;
  /** For the first games. The later ones come from quick pairing. */
  startGame(players: readonly [Account, Account]): Promise<string>;
}

/** What happened during one call of `play`. */
export interface Interval {
  readonly seconds: number;
  /** Of each move, in milliseconds. */
  readonly delays: number[];
  finished: number;
  pings: number;
  /** The fewest games that were in play at any moment. */
  minGames: number;
}

export class LoadGenerator {
  readonly failures = new Map<string, number>();
  readonly #target: Target;
  readonly #site: Site;
  readonly #random = seededRandom(1);
  readonly #pages: SimulatedPage[] = [];
  /** Those that both players have joined. */
  readonly #inPlay = new Set<LoadGame>();
  /** Those of them that have no move on its way. */
  #idle: LoadGame[] = [];
  /** Games that one player has been told of. */
  readonly #halfJoined = new Map<string, LoadGame>();
  readonly #seeking = new Set<SimulatedPage>();
  readonly #pingTimer = setInterval(() => this.#pingQuietPages(), PING_TICK_MS);
  #interval: Interval = { seconds: 0, delays: [], finished: 0, pings: 0, minGames: 0 };
  #isReplacingGames = true;
  #nextMoveAt: number | undefined;
  #pingChecks = 0;
  #pingCheckedAt = performance.now();

  readonly #listener: GameListener = {
    onDelivered: (dueAt) => this.#interval.delays.push(performance.now() - dueAt),
    onIdle: (game) => {
      this.#inPlay.add(game);
      this.#idle.push(game);
    },
    onFinished: (game) => {
      this.#interval.finished++;
      this.#inPlay.delete(game);
      if (this.#isReplacingGames) for (const page of game.pages) this.#seekNextGame(page);
      else game.cut();
    },
    onFailure: (what) => void this.failures.set(what, (this.failures.get(what) ?? 0) + 1),
  };

  constructor(target: Target, traffic: PageTraffic) {
    this.#target = target;
    this.#site = { port: target.port, traffic, fail: this.#listener.onFailure };
  }

  get games(): LoadGame[] {
    return [...this.#inPlay];
  }

  /** Starts a game for each two accounts, and returns how many were turned away. */
  async startGames(label: string, accounts: readonly Account[]): Promise<number> {
    let turnedAway = 0;
    const left = [...accounts];
    const startSome = async () => {
      for (let a = left.pop(), b = left.pop(); a && b; a = left.pop(), b = left.pop()) {
        await this.#startGame([a, b]).catch((error: Error) =>
          error.message === 'server-full' ? turnedAway++ : Promise.reject(error),
        );
        showProgress(`${label}: starting games`, 1 - left.length / accounts.length);
      }
    };
    await Promise.all(Array.from({ length: STARTED_AT_ONCE }, startSome));
    return turnedAway;
  }

  /** The schedule runs on from one call into the next, until `rest`. */
  async play(label: string, rate: number, seconds: number): Promise<Interval> {
    const interval = { seconds, delays: [], finished: 0, pings: 0, minGames: Infinity };
    this.#interval = interval;
    const from = this.#nextMoveAt ?? performance.now();
    const moves = Math.round(rate * seconds);
    const giveUpAt = from + 1000 * seconds + LATE_MOVES_MS;
    let sent = 0;
    while (sent < moves && performance.now() < giveUpAt) {
      const due = Math.min(moves, Math.floor(((performance.now() - from) * rate) / 1000) + 1);
      // While every game has a move on its way, those that are due wait, and their wait is timed.
      for (; sent < due && this.#idle.length > 0; sent++) this.#takeIdleGame().move(from + (1000 * sent) / rate);
      interval.minGames = Math.min(interval.minGames, this.#inPlay.size);
      showProgress(label, sent / moves);
      await sleep(1);
    }
    for (; sent < moves; sent++) this.#listener.onFailure('move never sent');
    this.#nextMoveAt = from + (1000 * moves) / rate;
    return interval;
  }

  /** Waits for the moves that are on their way, which count towards the last interval. No more games are replaced. */
  async rest(): Promise<void> {
    this.#nextMoveAt = undefined;
    this.#isReplacingGames = false;
    const inFlight = () => this.games.filter(({ isMoveInFlight }) => isMoveInFlight);
    const until = performance.now() + LATE_MOVES_MS;
    while (inFlight().length > 0 && performance.now() < until) await sleep(50);
    for (const _ of inFlight()) this.#listener.onFailure('move never arrived');
    // The last games to end are being replaced. A player who is left over stops waiting.
    await sleep(2000);
    for (const page of this.#seeking) page.cut();
    for (const game of this.#halfJoined.values()) game.cut();
  }

  /** Cuts the games' connections, makes them all again at once, and returns how many seconds that took. */
  async reconnect(games: readonly LoadGame[], meanwhile?: () => Promise<void>): Promise<number> {
    const cut = new Set(games);
    this.#idle = this.#idle.filter((game) => !cut.has(game));
    for (const game of games) game.cut();
    await meanwhile?.();
    const from = performance.now();
    await Promise.all(games.map((game) => game.reconnect()));
    return (performance.now() - from) / 1000;
  }

  stop(): void {
    clearInterval(this.#pingTimer);
    for (const page of this.#pages) page.cut();
  }

  #drawPlies = (): number => PLIES.min + below(this.#random, PLIES.max - PLIES.min + 1);

  /** As many moves as a game on a busy site has left, so that once any can end, games end at their steady rate. */
  #drawRemainingPlies(): number {
    for (;;) {
      const remaining = below(this.#random, PLIES.max);
      if (remaining < this.#drawPlies()) return remaining;
    }
  }

  async #startGame(accounts: readonly [Account, Account]): Promise<void> {
    const id = await this.#target.startGame(accounts);
    const game = new LoadGame(id, MIN_PLIES + this.#drawRemainingPlies(), this.#listener);
    const pages = accounts.map((account) => new SimulatedPage(this.#site, account));
    this.#pages.push(...pages);
    await Promise.all(pages.map((page) => game.add(page)));
  }

  #seekNextGame(page: SimulatedPage): void {
    this.#seeking.add(page);
    page
      .seek(pick(this.#random, POOLS))
      .then((id) => {
        this.#seeking.delete(page);
        const game = this.#halfJoined.get(id) ?? new LoadGame(id, this.#drawPlies(), this.#listener);
        if (!this.#halfJoined.delete(id)) this.#halfJoined.set(id, game);
        return game.add(page);
      })
      .catch((error: Error) => this.#listener.onFailure(`no next game: ${error.message}`));
  }

  #takeIdleGame(): LoadGame {
    const index = below(this.#random, this.#idle.length);
    const [game, last] = [this.#idle[index], this.#idle.at(-1)] as [LoadGame, LoadGame];
    this.#idle[index] = last;
    this.#idle.pop();
    return game;
  }

  /** Each page has its turn once in `pingCheckMs`. */
  #pingQuietPages(): void {
    const [now, { length }] = [performance.now(), this.#pages];
    const count = Math.ceil(length * Math.min(1, (now - this.#pingCheckedAt) / this.#site.traffic.pingCheckMs));
    this.#pingCheckedAt = now;
    for (let check = 0; check < count; check++)
      if (this.#pages[this.#pingChecks++ % length]?.pingIfQuiet(now)) this.#interval.pings++;
  }
}
