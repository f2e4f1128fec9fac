import type { Engine } from '../../src/engine/engine.ts';
import { opponent } from '../../src/rules/board.ts';
import { type Game, playOut, sideToMove } from '../../src/rules/game.ts';
import { positionAfter } from '../../src/rules/position.ts';
import { finishGame, levelPlayer, type Player } from '../../tools/games/play.ts';

const LONG_SEARCH = { seed: 0n, maxNodes: 2_000_000 };

/**
 * One position from each of many games: the earliest of the winner's last turns in which a long search finds a win in
 * 7 to `maxPlies` plies. The games are Normal's, whose mistakes leave such wins. Shorter ones would flatter the figure.
 */
export function* forcedWins(engine: Engine, openings: readonly Game[], maxPlies: number): Generator<Game> {
  for (const [seed, opening] of openings.entries()) {
    const normal = levelPlayer(engine, 'normal', seed);
    const { moves, size } = finishGame({ x: normal, o: normal }, opening);
    let found: Game | undefined;
    for (let ply = moves.length - 1; ply > opening.moves.length; ply -= 2) {
      const played = playOut(moves.slice(0, ply), size);
      // Unlike a search, an analysis scores an only move, so the walk back goes on past a forced block.
      const plies = engine.analyse(positionAfter(moves.slice(0, ply), size), [], LONG_SEARCH)?.decidedIn ?? 0;
      if (plies <= 0) break;
      if (played.ok && plies >= 7 && plies <= maxPlies) found = played.game;
    }
    if (found) yield found;
  }
}

/** Whether `attacker` wins from `start` against full strength. */
export function converts(engine: Engine, attacker: Player, start: Game): boolean {
  const side = sideToMove(start);
  const defender = levelPlayer(engine, 'full', 0);
  const players = { x: attacker, o: attacker, [opponent(side)]: defender };
  return finishGame(players, start).outcome?.winner === side;
}
