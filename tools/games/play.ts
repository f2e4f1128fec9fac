import type { Engine } from '../../src/engine/engine.ts';
import type { Level } from '../../src/engine/levels.ts';
import type { Point, Side } from '../../src/rules/board.ts';
import { act, type Game, newGame, sideToMove } from '../../src/rules/game.ts';
import { positionAfter } from '../../src/rules/position.ts';

export type Player = (game: Game) => Point;

/** Each move's milliseconds are added to `times`. */
export function levelPlayer(engine: Engine, level: Level, seed: number, times: number[] = []): Player {
  return ({ moves, size }) => {
    const began = performance.now();
    const { point } = engine.play(positionAfter(moves, size), level, { seed: BigInt(seed) });
    times.push(performance.now() - began);
    return point;
  };
}

export function finishGame(players: Record<Side, Player>, start: Game = newGame()): Game {
  let game = start;
  while (!game.outcome) {
    const side = sideToMove(game);
    const acted = act(game, { type: 'move', side, point: players[side](game) }, 0);
    if (!acted.ok) throw new Error(`${side} made an illegal move: ${acted.refusal}`);
    game = acted.game;
  }
  return game;
}

/** Plays games from the empty board, one seed each. `first` alternates between X and O, unless `side` is given. */
export function playSeries(
  games: number,
  first: (seed: number) => Player,
  second: (seed: number) => Player,
  side?: Side,
) {
  let wins = 0;
  let draws = 0;
  for (let seed = 0; seed < games; seed++) {
    const own = side ?? (seed % 2 === 0 ? 'x' : 'o');
    const [a, b] = [first(seed), second(seed + games)];
    const winner = finishGame(own === 'x' ? { x: a, o: b } : { x: b, o: a }).outcome?.winner;
    if (winner === own) wins++;
    else if (!winner) draws++;
  }
  return { won: wins / games, score: (wins + draws / 2) / games };
}
