// One side of one game: a program that speaks the Gomocup protocol, or a compiled engine run in this process.

import type { Point } from '../../src/rules/board.ts';
import type { Game } from '../../src/rules/game.ts';
import { splitCommand } from './command.ts';
import { inProcess } from './in-process.ts';
import { subprocess } from './subprocess.ts';

export interface PlayerConfig {
  /** A command; or a `.wasm` file, then any of `network=FILE`, `level=LEVEL`, `share=N` and `parameter=NUMBER`. */
  readonly command: string;
  readonly moveMs: number;
  /** For all of its moves in a game. 0 for no limit, here and for nodes. */
  readonly matchMs: number;
  readonly nodes: number;
  /** For a program. With 0 it is told nothing. */
  readonly threads?: number;
  /** How far past `moveMs` a program's answer may come before it forfeits. */
  readonly graceMs: number;
  /** A wait before each request, for programs that drop a command sent right after their move. */
  readonly pauseMs: number;
}

export interface MoveReply {
  /** -1 if it is off the board. */
  readonly point: Point;
  readonly text: string;
  readonly ms: number;
  /** Undefined if the player does not report it. */
  readonly nodes: number | undefined;
}

/** Plays one game. `isFirst` is true for its first move in that game. */
export interface MatchPlayer {
  start(game: Game): Promise<void>;
  move(game: Game, isFirst: boolean): Promise<MoveReply>;
  end(): Promise<void>;
}

/** `seed` is for a compiled engine. A program has its own. */
export async function createPlayer(config: PlayerConfig, seed: number): Promise<MatchPlayer> {
  const [file = '', ...words] = splitCommand(config.command);
  return file.endsWith('.wasm') ? inProcess(config, file, words, BigInt(seed >>> 0)) : subprocess(config);
}
