// One game between two programs, judged by the project's own rules.

import { setTimeout as sleep } from 'node:timers/promises';
import { columnOf, type Point, pointAt, rowOf, SIDES, type Side, sideAt } from '../../src/rules/board.ts';
import { act, type Game, sideToMove } from '../../src/rules/game.ts';
import { Forfeit, Program } from './program.ts';

export interface Timing {
  readonly moveMs: number;
  /** How far past `moveMs` an answer may come before it forfeits. */
  readonly graceMs: number;
  /** A wait before each request, for programs that drop a command sent right after their move. */
  readonly pauseMs: number;
}

export interface Played {
  readonly game: Game;
  readonly forfeit: { readonly side: Side; readonly cause: string } | null;
  /** Milliseconds for each move that a side made. */
  readonly times: Record<Side, number[]>;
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

export async function playGame(commands: Record<Side, string>, opening: Game, timing: Timing): Promise<Played> {
  const programs = { x: new Program(commands.x), o: new Program(commands.o) };
  const times: Played['times'] = { x: [], o: [] };
  let game = opening;
  let side: Side = 'x';
  try {
    for (side of SIDES) {
      await programs[side].ask([`START ${game.size}`], /^OK$/i, START_MS);
      programs[side].send([
        `INFO timeout_turn ${timing.moveMs}`,
        'INFO timeout_match 0',
        'INFO time_left 2147483647',
        'INFO rule 0',
      ]);
    }
    while (!game.outcome) {
      side = sideToMove(game);
      if (timing.pauseMs > 0) await sleep(timing.pauseMs);
      const began = performance.now();
      const lines = request(game, times[side].length === 0);
      const [answer, column, row] = await programs[side].ask(
        lines,
        /^(-?\d+)\s*,\s*(-?\d+)$/,
        timing.moveMs + timing.graceMs,
      );
      times[side].push(performance.now() - began);
      const acted = act(game, { type: 'move', side, point: pointAt(Number(column), Number(row), game.size) ?? -1 }, 0);
      if (!acted.ok) throw new Forfeit(`played ${answer}: ${acted.refusal}`);
      game = acted.game;
    }
    return { game, forfeit: null, times };
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    return { game, forfeit: { side, cause: error.message }, times };
  } finally {
    await Promise.all([programs.x.end(), programs.o.end()]);
  }
}
