// Claimed wins wait in the database, and each process replays one at a time on another thread.

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { sql } from 'kysely';
import { bestWasmTarget } from '../../engine/wasm-target.ts';
import { parsePos } from '../../notation/pos.ts';
import { pointsAt, standingOf } from '../../online/points.ts';
import { type Claim, claim, type Verdict } from '../../protocol/players.ts';
import { type Point, STANDARD_SIZE } from '../../rules/board.ts';
import { type Game, movesBy, playOut } from '../../rules/game.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Tables } from '../platform/database/tables.ts';
import { activeLeases, type Leases } from '../platform/leases/leases.ts';
import { logFault } from '../platform/reporting/log.ts';
import { bestOf, lockPlayers } from '../players/players.ts';
import { savePlayers } from '../ratings/scores.ts';
import { loadBuild } from './builds.ts';
import { addMissingKeys, gameKeyOf, isRepeat } from './repeats.ts';

export const QUEUE_MS = 250;

/** Spelled out and not bound, so that the partial index applies. */
const IS_QUEUED = sql<boolean>`status = 'queued'`;

export async function countQueued(db: Database): Promise<number> {
  const queued = db.selectFrom('wins').select(sql<number>`count(*)`.as('count')).where(IS_QUEUED);
  return (await queued.executeTakeFirstOrThrow()).count;
}

export type Replay = Pick<Claim, 'level' | 'seed' | 'side'> & { code: Uint8Array; moves: readonly Point[] };

/** The game, if the rules agree that the claim's side won it. */
export function wonGame({ moves, side }: Claim): Game | undefined {
  const parsed = parsePos(moves, STANDARD_SIZE);
  const played = parsed.ok ? playOut(parsed.moves) : undefined;
  return played?.ok && played.game.outcome?.winner === side ? played.game : undefined;
}

export const isCounted = async (db: Database, seed: string): Promise<boolean> =>
  (await db.selectFrom('wins').select('seed').where('counted_seed', '=', seed).execute()).length > 0;

/** An update of a claim, on condition that no other process has taken or checked it since it was read. */
const updateIfUnchanged = (db: Database, { player_id, seed, lease }: Tables['wins']) =>
  db
    .updateTable('wins')
    .where('player_id', '=', player_id)
    .where('seed', '=', seed)
    .where('status', '=', 'queued')
    .where('lease', lease === null ? 'is' : '=', lease);

/** `game` is undefined unless a replay bore the claim out. */
async function statusOf(trx: Database, win: Tables['wins'], game: Game | undefined): Promise<Verdict['status']> {
  if (await isRepeat(trx, win)) return 'repeated';
  if (!game) return 'forged';
  return (await isCounted(trx, win.seed)) ? 'copied' : 'accepted';
}

/** Marks the claim and awards its points in one transaction, so that a crash can neither lose nor repeat them. */
function storeVerdict(store: Store, win: Tables['wins'], game: Game | undefined): Promise<void> {
  return store.transact(async (trx) => {
    const players = await lockPlayers(trx, [win.player_id]);
    const status = await statusOf(trx, win, game);
    const { numUpdatedRows } = await updateIfUnchanged(trx, win)
      .set({ status, counted_seed: status === 'accepted' ? win.seed : null, game_key: gameKeyOf(win), lease: null })
      .executeTakeFirst();
    if (!game || status !== 'accepted' || numUpdatedRows === 0n) return;
    const player = players.get(win.player_id);
    const won = { level: win.level, moves: movesBy(game, win.side) };
    const best = standingOf([won, bestOf(player) ?? won]).best ?? won;
    const points = player.points + pointsAt(win.level);
    players.set({ ...player, points, best_points: pointsAt(best.level), best_moves: best.moves });
    await savePlayers(trx, players, store.now());
  });
}

export class ReplayQueue {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #stopping = new AbortController();
  /** Seeds whose replay failed. They wait for another process or the next start, and hold up nobody. */
  readonly #failedSeeds: string[] = [];
  #worker: Worker | undefined;

  constructor(store: Store, leases: Leases) {
    this.#store = store;
    this.#leases = leases;
  }

  /** Works until the queue is empty. The thread lives only that long. */
  async drain(): Promise<void> {
    try {
      for (let win = await this.#take(); win; win = await this.#take()) {
        await addMissingKeys(this.#store.db, win.player_id);
        // A damaged claim counts as forged, which lets its player send it again.
        const needsReplay = claim.safeParse(win).success && !(await isRepeat(this.#store.db, win));
        const game = needsReplay ? wonGame(win) : undefined;
        const code = await loadBuild(this.#store.db, win.build, bestWasmTarget());
        const isGenuine = game && code ? await this.#replay({ ...win, code, moves: game.moves }) : false;
        if (isGenuine === undefined) {
          this.#failedSeeds.push(win.seed);
          await updateIfUnchanged(this.#store.db, win).set({ lease: null }).execute();
        } else await storeVerdict(this.#store, win, isGenuine ? game : undefined);
      }
    } finally {
      await this.#endThread();
    }
  }

  /** The oldest claim that no other running process has taken. */
  async #take(): Promise<Tables['wins'] | undefined> {
    const { db } = this.#store;
    for (let lease = this.#leases.own; lease && !this.#stopping.signal.aborted; lease = this.#leases.own) {
      const others = activeLeases(db).where('id', '!=', lease);
      const free = db
        .selectFrom('wins')
        .selectAll()
        .where(IS_QUEUED)
        .where((row) => row.or([row('lease', 'is', null), row('lease', 'not in', others)]));
      const win = await (this.#failedSeeds.length > 0 ? free.where('seed', 'not in', this.#failedSeeds) : free)
        .orderBy('created_at')
        .limit(1)
        .executeTakeFirst();
      if (!win) return undefined;
      if ((await updateIfUnchanged(db, win).set({ lease }).executeTakeFirst()).numUpdatedRows === 1n)
        return { ...win, lease };
    }
    return undefined;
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

  /** A replay under way is dropped. Its claim stays queued. */
  stop(): void {
    this.#stopping.abort();
  }
}
