// A run of games between two players at one screen, who take turns to move first.

import { opponent } from '../../rules/board.ts';
import { newGame } from '../../rules/game.ts';
import { startingSide } from '../../rules/opening.ts';
import type { FriendGame } from '../storage/formats.ts';

/** The running score, with this game in it once it is over. A draw is half a point each. */
export function scoreOf({ game, firstPlayer, score }: FriendGame): readonly [number, number] {
  if (!game.outcome) return score;
  const first = game.outcome.winner ? Number(game.outcome.winner === firstPlayer) : 0.5;
  return [score[0] + first, score[1] + 1 - first];
}

export function rematchOf(finished: FriendGame, id: string): FriendGame {
  const { game, firstPlayer } = finished;
  return {
    id,
    game: newGame(game.clock?.control, game.size, game),
    firstPlayer: opponent(startingSide(firstPlayer, game)),
    score: scoreOf(finished),
  };
}

export function formatScore(score: number): string {
  return Number.isInteger(score) ? String(score) : `${Math.floor(score) || ''}½`;
}
