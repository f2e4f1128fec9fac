// The program as the player of one game. It is started when it is needed, and afresh after any fault.

import { setTimeout as sleep } from 'node:timers/promises';
import { Forfeit, Program } from '../../manager/program.ts';
import {
  MOVE_ANSWER,
  moveRequest,
  NO_LIMIT_MS,
  OK,
  pointsInAnswer,
  ruleInfo,
  START_TIMEOUT_MS,
  SWAP2_ANSWER,
  type Swap2Dialect,
  swap2Request,
} from '../../manager/requests.ts';
import { type Point, STANDARD_SIZE as SIZE } from '../../rules/board.ts';
import type { Rule } from '../../rules/ruleset.ts';
import type { MoveTime } from './time.ts';

/** Some programs drop a command that comes in the instant after their own move. */
const PAUSE_MS = 20;

/** The program may be anybody's, so it is not given the token. */
const { SENK_TOKEN: _token, ...ENV } = process.env;

/** So that none is left running when the bot ends. */
const running = new Set<Program>();

export async function endAllPrograms(): Promise<void> {
  // A move that was under way may start another.
  while (running.size > 0) await Promise.all([...running].map((program) => endProgram(program)));
}

const endProgram = (program: Program, graceMs?: number) => program.end(graceMs).then(() => running.delete(program));

export class BrainProcess {
  readonly #command: readonly string[];
  readonly #rule: Rule;
  #run: { readonly program: Program; readonly started: Promise<unknown> } | undefined;
  /** The moves on the program's board, where that is known. */
  #board: readonly Point[] | undefined;

  constructor(command: readonly string[], rule: Rule) {
    this.#command = command;
    this.#rule = rule;
  }

  /** Starts the program, unless it runs. Calling it early keeps the start off the clock. */
  async start(): Promise<Program> {
    if (!this.#run) {
      const program = new Program(this.#command, { env: ENV, hasOwnGroup: true });
      this.#run = { program, started: program.ask([`START ${SIZE}`], OK, START_TIMEOUT_MS) };
      running.add(program);
    }
    const { program, started } = this.#run;
    await started;
    return program;
  }

  async move(moves: readonly Point[], time: MoveTime): Promise<Point[]> {
    const knowsEarlier = this.#board !== undefined && String(this.#board) === String(moves.slice(0, -1));
    const points = await this.#ask(moveRequest(moves, SIZE, knowsEarlier), MOVE_ANSWER, moves, [1], time);
    this.#board = [...moves, ...points];
    return points;
  }

  /** The marks that it places, or none for `SWAP`. */
  swap2(moves: readonly Point[], dialect: Swap2Dialect, time: MoveTime): Promise<Point[]> {
    const counts = moves.length === 0 ? [3] : moves.length === 3 ? [0, 1, 2] : [0, 1];
    return this.#ask(swap2Request(moves, SIZE, dialect), SWAP2_ANSWER, moves, counts, time);
  }

  async end(graceMs?: number): Promise<void> {
    const program = this.#run?.program;
    [this.#run, this.#board] = [undefined, undefined];
    if (program) await endProgram(program, graceMs);
  }

  /** Throws a `Forfeit` unless the answer is one of `counts` free points. The program has then been ended. */
  async #ask(request: string[], expected: RegExp, moves: readonly Point[], counts: number[], time: MoveTime) {
    this.#board = undefined;
    try {
      const program = await this.start();
      await sleep(PAUSE_MS);
      const limits = [
        `INFO timeout_match ${time.match?.initialMs ?? 0}`,
        `INFO timeout_turn ${time.turnMs}`,
        `INFO time_left ${time.match?.leftMs ?? NO_LIMIT_MS}`,
      ];
      const [answer] = await program.ask([ruleInfo(this.#rule), ...limits, ...request], expected, time.hangMs);
      const points = pointsInAnswer(answer, SIZE);
      const areFree = new Set([-1, ...moves, ...points]).size === 1 + moves.length + points.length;
      if (!areFree || !counts.includes(points.length)) throw new Forfeit(`answered "${answer}", which is not legal`);
      return points;
    } catch (error) {
      await this.end(0);
      throw error;
    }
  }
}
