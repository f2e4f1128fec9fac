import { isOnBoard, MAX_SIZE, type Marks, MIN_SIZE, marksOf, type Point, type Side, sideAt } from '../rules/board.ts';
import { LEVELS, type Level } from '../rules/points.ts';

export interface Position {
  readonly size: number;
  readonly marks: Marks;
  readonly turn: Side;
}

export interface Thought {
  readonly point: Point;
  /** For the side to move; about 100 is the worth of a good move. */
  readonly score: number;
  /** Plies until five in a row where the search saw a forced result: positive for a win, negative for a loss. */
  readonly decidedIn: number | null;
  readonly depth: number;
  readonly nodes: number;
}

interface Options {
  /** 64 bits that make games differ. */
  readonly seed: bigint;
  /** Asked several times a millisecond. Once it says yes, the best move so far is returned. */
  readonly shouldStop?: () => boolean;
}

interface SearchLimits {
  readonly maxNodes?: number;
  /** In plies. Forcing lines are followed further. */
  readonly maxDepth?: number;
  /** A power of two, up to `MAX_TABLE_MEGABYTES`. */
  readonly tableMegabytes?: number;
  /** Build on earlier searches: stronger, but no longer repeatable. */
  readonly remember?: boolean;
}

export interface Engine {
  /** The level's move: a function of build, level, seed and position, unless it is stopped. */
  play(position: Position, level: Level, options: Options): Thought;
  /** The best move that full strength finds within the limits. */
  search(position: Position, options: Options & SearchLimits): Thought;
}

/** The exports of `core/index.ts` that play. */
interface Core {
  clear(size: number): void;
  put(point: Point, side: number): void;
  ready(turn: number, seed: bigint): void;
  play(level: number): Point;
  search(maxDepth: number, maxNodes: number, tableMegabytes: number, forget: boolean): Point;
  lastScore(): number;
  lastDepth(): number;
  lastNodes(): number;
}

export const MAX_TABLE_MEGABYTES = 32;
const MOST_NODES = 2 ** 31 - 1024;

// As in `core/score.ts`.
const WIN = 30000;
const DECIDED = 29000;

export function positionAfter(moves: readonly Point[], size: number): Position {
  return { size, marks: marksOf(moves, size), turn: sideAt(moves.length) };
}

export async function createEngine(module: WebAssembly.Module): Promise<Engine> {
  let shouldStop: (() => boolean) | undefined;
  const instance = await WebAssembly.instantiate(module, { host: { shouldStop: () => shouldStop?.() ?? false } });
  const core = instance.exports as unknown as Core;

  function think({ size, marks, turn }: Position, options: Options, choose: () => Point): Thought {
    if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE || marks.length !== size * size) {
      throw new RangeError(`the engine plays on square boards of size ${MIN_SIZE} to ${MAX_SIZE}`);
    }
    if (!marks.includes(undefined)) throw new RangeError('the board is full');
    core.clear(size);
    marks.forEach((side, point) => {
      if (side) core.put(point, side === 'x' ? 0 : 1);
    });
    core.ready(turn === 'x' ? 0 : 1, options.seed);
    shouldStop = options.shouldStop;
    const point = choose();
    if (!isOnBoard(point, size) || marks[point]) throw new Error('the engine chose a point that is not free');
    const score = core.lastScore();
    const decidedIn = Math.abs(score) >= DECIDED ? Math.sign(score) * WIN - score : null;
    return { point, score, decidedIn, depth: core.lastDepth(), nodes: core.lastNodes() };
  }

  return {
    play: (position, level, options) => think(position, options, () => core.play(LEVELS.indexOf(level))),
    search: (position, { maxDepth = 99, maxNodes = MOST_NODES, tableMegabytes = 16, remember = false, ...options }) =>
      think(position, options, () => core.search(maxDepth, Math.min(maxNodes, MOST_NODES), tableMegabytes, !remember)),
  };
}
