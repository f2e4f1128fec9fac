import { isOnBoard, MAX_SIZE, MIN_SIZE, type Point } from '../rules/board.ts';
import { winningMarks } from '../rules/outcome.ts';
import { type Position, playOn } from '../rules/position.ts';
import { setParameters, startCore } from './instance.ts';
import { LEVEL_CODES, type Level } from './levels.ts';
import { decidedIn } from './score.ts';
import { accessTo } from './shared-table.ts';

export interface SearchResult {
  readonly point: Point;
  /** For the side to move. `winningChance` gives its meaning. */
  readonly score: number;
  /** Plies until five in a row where the search saw a forced result: positive for a win, negative for a loss. */
  readonly decidedIn: number | null;
  readonly depth: number;
  readonly nodes: number;
}

export interface Proof {
  /** Plies to the attacker's five against the best defence, or 0 where no win was proved. */
  readonly plies: number;
  /** The attacker's winning move; or the defender's reply that was not beaten, or that lasts longest. */
  readonly point: Point | undefined;
  /** False if the search was stopped by its node limit or by `shouldStop`. */
  readonly isComplete: boolean;
  readonly nodes: number;
}

interface Stoppable {
  /** Polled every 256 nodes, which is about once a millisecond. Once it returns true, the best move so far is returned. */
  readonly shouldStop?: (() => boolean) | undefined;
}

interface Seeded extends Stoppable {
  /** 64 bits that make games differ. */
  readonly seed: bigint;
}

interface Limits extends Stoppable {
  readonly maxNodes?: number;
  /** A power of two, up to `MAX_TABLE_MEGABYTES`. */
  readonly tableMegabytes?: number;
  /** Keeps the transposition table from earlier searches: stronger, but not repeatable. */
  readonly keepTable?: boolean;
}

export interface SearchLimits extends Limits, Seeded {
  /** In plies. Forcing lines are followed further. */
  readonly maxDepth?: number;
  /** Called after each completed iteration, with its result. The search ends if it returns false. */
  readonly shouldDeepen?: ((result: SearchResult) => boolean) | undefined;
  /** Searches with the shared table, in place of its own. See `parallel.ts`. */
  readonly shared?: { readonly age: number; readonly thread: number };
}

export interface ProofLimits extends Limits {
  /** Whose win is to be proved: that of the side to move, or of its opponent. */
  readonly attacker: 'mover' | 'opponent';
  /** Try every four and three, and find the shortest win of at most this many plies. Without it, any win will do. */
  readonly byThreatsWithin?: number;
}

export interface Engine {
  /** The level's move: a function of build, level, seed and position, unless it is stopped. */
  play(position: Position, level: Level, options: Seeded): SearchResult;
  /** The best move that full strength finds within the limits. */
  search(position: Position, limits: SearchLimits): SearchResult;
  /** As `search`, among the moves that are not `excluded`, and with a score even for an only move. */
  analyse(position: Position, excluded: readonly Point[], limits: SearchLimits): SearchResult | undefined;
  /** The moves that the last search expects, from its move `point` on. It may be called from `shouldDeepen`. */
  lineFrom(position: Position, point: Point): Point[];
  /** Tries every defence, so that a win which it reports is certain. */
  prove(position: Position, limits: ProofLimits): Proof;
  /** The network's own move and score, with no search. A `policyNoise` of 64 changes a move's odds by up to e to 1. */
  predict(position: Position, options: Seeded & { readonly policyNoise: number }): SearchResult;
  /** Sets parameters of `core/parameters.ts` by name. After that, the levels do not play the build's own moves. */
  tune(parameters: Readonly<Record<string, number>>): void;
}

export const MAX_TABLE_MEGABYTES = 32;
const MAX_LINE_PLIES = 40;
const MAX_NODES = 2 ** 31 - 1024;

const budgetOf = ({ maxNodes = MAX_NODES, tableMegabytes = 16, keepTable = false }: Limits) =>
  [Math.max(1, Math.min(maxNodes, MAX_NODES)), tableMegabytes, !keepTable] as const;

/** `network` replaces the build's own, for training and for matches. */
export async function createEngine(
  module: WebAssembly.Module,
  network?: Uint8Array,
  sharedTable?: WebAssembly.Memory,
): Promise<Engine> {
  let current: Partial<SearchLimits> = {};
  const host = {
    shouldStop: () => current.shouldStop?.() ?? false,
    shouldDeepen: (point: Point): boolean => current.shouldDeepen?.(resultOf(point)) ?? true,
    ...(sharedTable && (await accessTo(sharedTable))),
  };
  const core = await startCore(module, host, network);

  function resultOf(point: Point): SearchResult {
    const score = core.lastScore();
    return { point, score, decidedIn: decidedIn(score), depth: core.lastDepth(), nodes: core.lastNodes() };
  }

  function setUp({ size, marks, turn, rule }: Position, options: Partial<SearchLimits>): void {
    if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE || marks.length !== size * size) {
      throw new RangeError(`the engine plays on square boards of size ${MIN_SIZE} to ${MAX_SIZE}`);
    }
    if (!marks.includes(undefined)) throw new RangeError('the board is full');
    core.clear(size);
    if (rule === 'exact') core.useExactFive();
    marks.forEach((side, point) => {
      if (side) core.put(point, side === 'x' ? 0 : 1);
    });
    core.ready(turn === 'x' ? 0 : 1, options.seed ?? 0n);
    current = options;
  }

  function checked({ size, marks }: Position, point: Point): SearchResult {
    if (!isOnBoard(point, size) || marks[point]) throw new Error('the engine chose a point that is not free');
    return resultOf(point);
  }

  function search(position: Position, limits: SearchLimits): SearchResult {
    const { maxDepth = 99, shared } = limits;
    if (!shared || !sharedTable) return checked(position, core.search(maxDepth, ...budgetOf(limits)));
    const [[maxNodes], megabytes] = [budgetOf(limits), sharedTable.buffer.byteLength >> 20];
    return checked(position, core.searchShared(maxDepth, maxNodes, megabytes, shared.age, shared.thread));
  }

  return {
    play(position, level, options) {
      setUp(position, options);
      return checked(position, core.play(LEVEL_CODES[level]));
    },
    search(position, limits) {
      setUp(position, limits);
      return search(position, limits);
    },
    analyse(position, excluded, limits) {
      setUp(position, limits);
      return [-1, ...excluded].every((point) => core.leaveOut(point)) ? search(position, limits) : undefined;
    },
    lineFrom(position, first) {
      const line: Point[] = [];
      for (let point = first; point >= 0 && line.length < MAX_LINE_PLIES; point = core.expectedPoint()) {
        line.push(point);
        core.make(point);
        if (winningMarks(playOn(position, line), point).length > 0) break;
      }
      for (const _ of line) core.unmake();
      return line;
    },
    prove(position, limits) {
      setUp(position, limits);
      const plies = core.solve(limits.attacker === 'mover', limits.byThreatsWithin ?? 0, ...budgetOf(limits));
      const point = core.solvedPoint();
      return { plies, point: point < 0 ? undefined : point, isComplete: !core.wasStopped(), nodes: core.lastNodes() };
    },
    predict(position, options) {
      setUp(position, options);
      return { ...checked(position, core.guess(options.policyNoise)), score: core.estimate() };
    },
    tune: (parameters) => setParameters(core, parameters),
  };
}
