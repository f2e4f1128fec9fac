// Decides the bot's next message in one game, from its snapshot.

import { Forfeit } from '../../manager/program.ts';
import type { Swap2Dialect } from '../../manager/requests.ts';
import { makePoint, pointsIn } from '../../notation/pos.ts';
import type { PlayerMessage, Snapshot } from '../../protocol/game.ts';
import { type Point, STANDARD_SIZE } from '../../rules/board.ts';
import { choicesOffered, type Steps, sideToAct, stageOf } from '../../rules/opening.ts';
import type { Rule } from '../../rules/ruleset.ts';
import { BrainProcess } from './brain-process.ts';
import { type MoveTime, timeFor } from './time.ts';

/** After this many faults on one move, the bot resigns. */
const MAX_FAULTS = 3;

export interface PlayerSettings {
  readonly command: readonly string[];
  readonly swap2: Swap2Dialect | undefined;
  readonly maxMoveMs: number;
}

/** How many moves and choices have been made. */
export const stepOf = ({ moves, choices = [] }: Snapshot): number => moves.length + choices.length;

export class GamePlayer {
  readonly #settings: PlayerSettings;
  readonly #brain: BrainProcess;
  readonly #log: (text: string) => void;
  /** The game as far as the program has played it. Under Swap2 one answer may hold several marks. */
  #planned: readonly Point[] = [];
  #isEnded = false;

  constructor(settings: PlayerSettings, rule: Rule, log: (text: string) => void) {
    this.#settings = settings;
    this.#brain = new BrainProcess(settings.command, rule);
    this.#log = log;
    // A fault here is met again, and dealt with, at the first move.
    this.#brain.start().catch(() => {});
  }

  /** The bot must be the one to act. */
  async decide(snapshot: Snapshot): Promise<PlayerMessage> {
    const began = performance.now();
    const { opening, moves, choices = [] } = snapshot;
    const steps = { opening, moves: pointsIn(moves.join(''), STANDARD_SIZE), choices };
    for (let faults = 1; !this.#isEnded; faults++) {
      const time = timeFor(snapshot, sideToAct(steps), performance.now() - began, this.#settings.maxMoveMs);
      try {
        return await this.#nextStep(steps, time);
      } catch (error) {
        if (!(error instanceof Forfeit)) throw error;
        if (this.#isEnded) break;
        this.#log(`the program ${error.message}; ${faults < MAX_FAULTS ? 'restarting it' : 'resigning'}`);
        if (faults === MAX_FAULTS) break;
      }
    }
    return { type: 'resign' };
  }

  end(): Promise<void> {
    this.#isEnded = true;
    return this.#brain.end();
  }

  async #nextStep(steps: Steps, time: MoveTime): Promise<PlayerMessage> {
    const { moves } = steps;
    const dialect = this.#settings.swap2 ?? 'plain';
    if (choicesOffered(steps).length > 0) {
      const points = await this.#brain.swap2(moves, dialect, time);
      this.#planned = [...moves, ...points];
      return { type: 'choose', choice: points.length === 0 ? 'x' : points.length === 1 ? 'o' : 'two-more' };
    }
    const isPlanned = this.#planned.length > moves.length && moves.every((point, ply) => this.#planned[ply] === point);
    if (!isPlanned) {
      // An opening that was begun before the bot was restarted is finished with ordinary moves.
      const opens = stageOf(steps) === 'three-marks' && moves.length === 0;
      this.#planned = [
        ...moves,
        ...(await (opens ? this.#brain.swap2([], dialect, time) : this.#brain.move(moves, time))),
      ];
    }
    return { type: 'move', ply: moves.length, point: makePoint(this.#planned[moves.length] ?? 0, STANDARD_SIZE) };
  }
}
