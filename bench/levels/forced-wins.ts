import { type Engine, positionAfter } from '../../src/engine/engine.ts';
import { opponent } from '../../src/rules/board.ts';
import { type Game, playOut, sideToMove } from '../../src/rules/game.ts';
import { finishGame, levelPlayer, type Player } from './play.ts';

const LONG_SEARCH = { seed: 0n, maxNodes: 2_000_000 };

/**
 * One position from each of many games: the first in which a long search finds a win in 7 to `longest` plies.
 * The games are Normal's, whose mistakes leave such wins. Shorter wins need no search, and would flatter the figure.
 */
export function* forcedWins(engine: Engine, openings: readonly Game[], longest: number): Generator<Game> {
  for (const [seed, opening] of openings.entries()) {
    const normal = levelPlayer(engine, 'normal', seed);
    const { moves, size } = finishGame({ x: normal, o: normal }, opening);
    for (let ply = opening.moves.length + 4; ply < moves.length; ply++) {
      const played = playOut(moves.slice(0, ply), size);
      const plies = engine.search(positionAfter(moves.slice(0, ply), size), LONG_SEARCH).decidedIn ?? 0;
      if (played.ok && plies >= 7 && plies <= longest) {
        yield played.game;
        break;
      }
    }
  }
}

/** Whether `attacker` wins from `start` against full strength. */
export function converts(engine: Engine, attacker: Player, start: Game): boolean {
  const side = sideToMove(start);
  const defender = levelPlayer(engine, 'full', 0);
  const players = { x: attacker, o: attacker, [opponent(side)]: defender };
  return finishGame(players, start).outcome?.winner === side;
}
