// Claimed wins wait in the database, and are replayed one at a time on another thread.

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { sql } from 'kysely';
import { bestVariant } from '../../engine/variant.ts';
import { parsePos } from '../../notation/pos.ts';
import type { Claim } from '../../protocol/players.ts';
import { type Point, STANDARD_SIZE } from '../../rules/board.ts';
import { type Game, movesBy, playOut } from '../../rules/game.ts';
import { POINTS, standingOf } from '../../rules/points.ts';
import { bestOf, lockPlayer } from '../accounts/players.ts';
import type { Database, Tables } from '../database/tables.ts';
import { logFault } from '../http/refused.ts';
import { loadBuild } from './builds.ts';

export const QUEUE_MS = 250;

/** Spelled out and not bound, so that the partial index applies. */
export const IS_QUEUED = sql<boolean>`status = 'queued'`;

export type Replay = Pick<Claim, 'level' | 'seed' | 'side'> & { code: Uint8Array; moves: readonly Point[] };

/** The game, if the rules agree that the claim's side won it. */
export function wonGame({ moves, side }: Claim): Game | undefined {
  const parsed = parsePos(moves, STANDARD_SIZE);
  const played = parsed.ok ? playOut(parsed.moves) : undefined;
  return played?.ok && played.game.outcome?.winner === side ? played.game : undefined;
}

export const isCounted = async (db: Database, seed: string): Promise<boolean> =>
  (await db.selectFrom('wins').select('seed').where('counted_seed', '=', seed).execute()).length > 0;

/** Marks the claim and awards its points in one transaction, so that a crash can neither lose nor repeat them. */
function record(db: Database, win: Tables['wins'], game: Game | undefined): Promise<void> {
  return db.transaction().execute(async (trx) => {
    const player = await lockPlayer(trx, win.player_id);
    const status = !game ? 'forged' : (await isCounted(trx, win.seed)) ? 'copied' : 'accepted';
    const { numUpdatedRows } = await trx
      .updateTable('wins')
      .set({ status, counted_seed: status === 'accepted' ? win.seed : null })
      .where('player_id', '=', player.id)
      .where('seed', '=', win.seed)
      .where('status', '=', 'queued')
      .executeTakeFirst();
    if (!game || status !== 'accepted' || numUpdatedRows === 0n) return;
    const won = { level: win.level, moves: movesBy(game, win.side) };
    const best = standingOf([won, bestOf(player) ?? won]).best ?? won;
    const standing = {
      points: player.points + POINTS[win.level],
      best_points: POINTS[best.level],
      best_moves: best.moves,
    };
    await trx.updateTable('players').set(standing).where('id', '=', player.id).execute();
  });
}

export class ReplayQueue {
  readonly #db: Database;
  readonly #stopping = new AbortController();
  /** Seeds whose replay failed. They wait for the next start, and hold up nobody. */
  readonly #setAside: string[] = [];
  #worker: Worker | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Works until the queue is empty. The thread lives only that long. */
  async drain(): Promise<void> {
    try {
      for (let win = await this.#next(); win && !this.#stopping.signal.aborted; win = await this.#next()) {
        const game = wonGame(win);
        const code = await loadBuild(this.#db, win.build, bestVariant());
        const isTrue = game && code ? await this.#replay({ ...win, code, moves: game.moves }) : false;
        if (isTrue === undefined) this.#setAside.push(win.seed);
        else await record(this.#db, win, isTrue ? game : undefined);
      }
    } finally {
      await this.#endThread();
    }
  }

  #next() {
    const queued = this.#db.selectFrom('wins').selectAll().where(IS_QUEUED).orderBy('created_at').limit(1);
    return (this.#setAside.length > 0 ? queued.where('seed', 'not in', this.#setAside) : queued).executeTakeFirst();
  }

  /** Undefined where the replay itself failed, which says nothing about the claim. */
  async #replay(replay: Replay): Promise<boolean | undefined> {
    const { signal } = this.#stopping;
    this.#worker ??= new Worker(createRequire(import.meta.url).resolve('#dist/cli/replay-thread.js'));
    this.#worker.postMessage(replay);
    try {
      return (await once(this.#worker, 'message', { signal }))[0];
    } catch (error) {
      if (!signal.aborted) logFault(error);
      await this.#endThread();
      return undefined;
    }
  }

  async #endThread(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** A replay under way is dropped. Its claim stays queued for the next start. */
  stop(): void {
    this.#stopping.abort();
  }
}
