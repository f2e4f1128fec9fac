// One side of one game: a program that speaks the Gomocup protocol, or a compiled engine run in this process.

import type { Point } from '../../src/rules/board.ts';
import type { Game } from '../../src/rules/game.ts';
import { insider } from './in-process.ts';
import { splitCommand } from './program.ts';
import { outsider } from './subprocess.ts';

export interface Entrant {
  /** A command; or a `.wasm` file, then any of `network=FILE`, `level=LEVEL`, `share=N` and `parameter=NUMBER`. */
  readonly command: string;
  readonly moveMs: number;
  /** For all of its moves in a game. 0 for no limit, here and for nodes. */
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

/** `seed` is for a compiled engine. A program has its own. */
export async function enter(entrant: Entrant, seed: number): Promise<Contestant> {
  const [file = '', ...words] = splitCommand(entrant.command);
  return file.endsWith('.wasm') ? insider(entrant, file, words, BigInt(seed >>> 0)) : outsider(entrant);
}
