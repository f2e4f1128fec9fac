// Games between two entrants, judged by the project's own rules.

import { SIDES, type Side } from '../../src/rules/board.ts';
import { act, type Game, sideToMove } from '../../src/rules/game.ts';
import { type Answer, type Entrant, enter } from './player.ts';
import { Forfeit } from './program.ts';

export interface Played {
  readonly game: Game;
  readonly forfeit: { readonly side: Side; readonly cause: string } | null;
  readonly answers: Record<Side, Answer[]>;
}

export interface Result extends Played {
  /** Games with the same number share their opening. */
  readonly pair: number;
  /** The side that the first entrant had. */
  readonly first: Side;
}

export async function playGame(entrants: Record<Side, Entrant>, opening: Game, seed: number): Promise<Played> {
  const x = await enter(entrants.x, seed);
  const o = await enter(entrants.o, ~seed).catch(async (error: unknown) => {
    await x.end();
    throw error;
  });
  const answers: Played['answers'] = { x: [], o: [] };
  let game = opening;
  let side: Side = 'x';
  try {
    for (side of SIDES) await { x, o }[side].start(game.size);
    while (!game.outcome) {
      side = sideToMove(game);
      const answer = await { x, o }[side].move(game, answers[side].length === 0);
      answers[side].push(answer);
      const acted = act(game, { type: 'move', side, point: answer.point }, 0);
      if (!acted.ok) throw new Forfeit(`played ${answer.text}: ${acted.refusal}`);
      game = acted.game;
    }
    return { game, forfeit: null, answers };
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    return { game, forfeit: { side, cause: error.message }, answers };
  } finally {
    await Promise.all([x.end(), o.end()]);
  }
}

export interface Pairing {
  readonly first: Entrant;
  readonly second: Entrant;
  readonly opening: Game;
  readonly pair: number;
  readonly seed: number;
}

/** The opening from both sides. */
export async function playPair({ first, second, opening, pair, seed }: Pairing): Promise<Result[]> {
  return [
    { ...(await playGame({ x: first, o: second }, opening, seed)), pair, first: 'x' },
    { ...(await playGame({ x: second, o: first }, opening, seed)), pair, first: 'o' },
  ];
}

export const REFEREE = new URL('runner-entry.ts', import.meta.url);
