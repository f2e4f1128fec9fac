// One side of one game: a program that speaks the Gomocup protocol, or a compiled engine run in this process.

import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../src/cli/arguments.ts';
import { createEngine, type Engine } from '../../src/engine/engine.ts';
import { columnOf, type Point, pointAt, rowOf, sideAt } from '../../src/rules/board.ts';
import { type Game, sideToMove } from '../../src/rules/game.ts';
import { LEVELS } from '../../src/rules/points.ts';
import { positionAfter } from '../../src/rules/position.ts';
import { Program, splitCommand } from './program.ts';

export interface Entrant {
  /** A command; or a `.wasm` file, then any of `network=FILE`, `level=LEVEL` and `parameter=NUMBER`. */
  readonly command: string;
  readonly moveMs: number;
  /** For all of a program's moves in a game. 0 for no limit, here and for nodes. */
  readonly matchMs: number;
  readonly nodes: number;
  /** How far past `moveMs` a program's answer may come before it forfeits. */
  readonly graceMs: number;
  /** A wait before each request, for programs that drop a command sent right after their move. */
  readonly pauseMs: number;
}

export interface Answer {
  /** -1 if it is off the board. */
  readonly point: Point;
  readonly text: string;
  readonly ms: number;
  /** Where the contestant says. */
  readonly nodes: number | undefined;
}

export interface Contestant {
  start(size: number): Promise<void>;
  move(game: Game, isFirst: boolean): Promise<Answer>;
  end(): Promise<void>;
}

const START_MS = 20_000;

/** The opening goes as a BOARD, in the order of play since some programs rely on it; each later move as a TURN. */
function request(game: Game, isFirst: boolean): string[] {
  const text = (point: Point) => `${columnOf(point, game.size)},${rowOf(point, game.size)}`;
  const last = game.moves[game.moves.length - 1];
  if (last === undefined) return ['BEGIN'];
  if (!isFirst) return [`TURN ${text(last)}`];
  const stones = game.moves.map((point, ply) => `${text(point)},${sideAt(ply) === sideToMove(game) ? 1 : 2}`);
  return ['BOARD', ...stones, 'DONE'];
}

/** The last count in a program's remarks, such as `MESSAGE Depth 14 | Node 81K`. */
export function nodesIn(remarks: readonly string[]): number | undefined {
  const [, digits, unit = ''] = [...remarks.join('\n').matchAll(/\bnodes? (\d+)([KM]?)\b/gi)].at(-1) ?? [];
  return digits === undefined ? undefined : Number(digits) * 1000 ** ['', 'K', 'M'].indexOf(unit.toUpperCase());
}

function outsider({ command, moveMs, matchMs, nodes, graceMs, pauseMs }: Entrant): Contestant {
  const program = new Program(command);
  let left = matchMs || 2 ** 31 - 1;
  return {
    async start(size) {
      await program.ask([`START ${size}`], /^OK$/i, START_MS);
      const limits = [`timeout_turn ${moveMs}`, `timeout_match ${matchMs}`, 'rule 0'];
      program.send([...limits, ...(nodes > 0 ? [`max_node ${nodes}`] : [])].map((limit) => `INFO ${limit}`));
    },
    async move(game, isFirst) {
      if (pauseMs > 0) await sleep(pauseMs);
      const began = performance.now();
      const lines = [`INFO time_left ${Math.floor(left)}`, ...request(game, isFirst)];
      const [text, column, row] = await program.ask(lines, /^(-?\d+)\s*,\s*(-?\d+)$/, Math.min(moveMs, left) + graceMs);
      const ms = performance.now() - began;
      if (matchMs > 0) left -= ms;
      const point = pointAt(Number(column), Number(row), game.size) ?? -1;
      return { point, text, ms, nodes: nodesIn(program.remarks) };
    },
    end: () => program.end(),
  };
}

/** Engines that no game is using, by their file and network. A new one would start with unoptimised code. */
const idle = new Map<string, Engine[]>();

async function insider(entrant: Entrant, file: string, words: string[], seed: bigint): Promise<Contestant> {
  const { moveMs, nodes } = entrant;
  if (entrant.matchMs > 0) throw new UsageError('a clock for the whole game is for programs, such as senk brain');
  const settings = words.map((word) => word.split(/=(.*)/));
  const { network, level: levelName, ...numbers }: Record<string, string> = Object.fromEntries(settings);
  const level = LEVELS.find((known) => known === levelName);
  if (levelName !== level) throw new UsageError(`the levels are ${LEVELS.join(', ')}`);
  const wrong = Object.keys(numbers).find((name) => !/^-?\d+$/.test(numbers[name] ?? ''));
  if (wrong) throw new UsageError(`${wrong} needs a whole number, as in ${wrong}=10`);

  // Engines that share a key are given the same parameters anew, so none keeps a value from an earlier game.
  const key = JSON.stringify([file, network, Object.keys(numbers)]);
  const engine =
    idle.get(key)?.pop() ??
    (await createEngine(
      await WebAssembly.compile(await readFile(file)),
      network ? await readFile(network) : undefined,
    ));
  engine.tune(Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, Number(value)])));
  const limits = {
    seed,
    tableMegabytes: (nodes > 0 && nodes <= 50_000) || moveMs <= 50 ? 2 : 16,
    ...(nodes > 0 && { maxNodes: nodes }),
  };
  return {
    start: async () => {},
    async move({ moves, size }, isFirst) {
      const began = performance.now();
      const shouldStop = () => performance.now() - began >= moveMs;
      const position = positionAfter(moves, size);
      const thought = level
        ? engine.play(position, level, { seed })
        : engine.search(position, { ...limits, shouldStop, remember: !isFirst });
      return { point: thought.point, text: String(thought.point), ms: performance.now() - began, nodes: thought.nodes };
    },
    end: async () => void idle.set(key, [...(idle.get(key) ?? []), engine]),
  };
}

/** `seed` is for a compiled engine. A program has its own. */
export async function enter(entrant: Entrant, seed: number): Promise<Contestant> {
  const [file = '', ...words] = splitCommand(entrant.command);
  return file.endsWith('.wasm') ? insider(entrant, file, words, BigInt(seed >>> 0)) : outsider(entrant);
}
