// Plays the games of a match. Moves are checked by `rules/`, not by either player.

import { Forfeit } from '../../src/manager/program.ts';
import { SIDES, type Side } from '../../src/rules/board.ts';
import { act, type Game, sideToMove } from '../../src/rules/game.ts';
import { createPlayer, type MoveReply, type PlayerConfig } from './player.ts';

export interface PlayedGame {
  readonly game: Game;
  readonly forfeit: { readonly side: Side; readonly cause: string } | null;
  readonly replies: Record<Side, MoveReply[]>;
}

export interface GameResult extends PlayedGame {
  /** Games with the same number share their opening. */
  readonly pair: number;
  /** The side that the first player had. */
  readonly first: Side;
}

export async function playGame(configs: Record<Side, PlayerConfig>, opening: Game, seed: number): Promise<PlayedGame> {
  const x = await createPlayer(configs.x, seed);
  const o = await createPlayer(configs.o, ~seed).catch(async (error: unknown) => {
    await x.end();
    throw error;
  });
  const replies: PlayedGame['replies'] = { x: [], o: [] };
  let game = opening;
  let side: Side = 'x';
  try {
    for (side of SIDES) await { x, o }[side].start(game);
    while (!game.outcome) {
      side = sideToMove(game);
      const reply = await { x, o }[side].move(game, replies[side].length === 0);
      replies[side].push(reply);
      const acted = act(game, { type: 'move', side, point: reply.point }, 0);
      if (!acted.ok) throw new Forfeit(`played ${reply.text}: ${acted.refusal}`);
      game = acted.game;
    }
    return { game, forfeit: null, replies };
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    return { game, forfeit: { side, cause: error.message }, replies };
  } finally {
    await Promise.all([x.end(), o.end()]);
  }
}

export interface Pairing {
  readonly first: PlayerConfig;
  readonly second: PlayerConfig;
  readonly opening: Game;
  readonly pair: number;
  readonly seed: number;
}

/** Plays the opening twice, with the sides swapped. */
export async function playPair({ first, second, opening, pair, seed }: Pairing): Promise<GameResult[]> {
  return [
    { ...(await playGame({ x: first, o: second }, opening, seed)), pair, first: 'x' },
    { ...(await playGame({ x: second, o: first }, opening, seed)), pair, first: 'o' },
  ];
}

export const MATCH_WORKER = new URL('runner-entry.ts', import.meta.url);
