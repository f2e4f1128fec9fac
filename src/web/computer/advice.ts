// What would help a player who keeps losing to one level.

import type { Guide } from '../../protocol/pages.ts';
import { columnOf, opponent, rowOf, type Side } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { positionIn } from '../../rules/position.ts';
import { madeBy, threatsOf } from '../../rules/threats.ts';
import type { ComputerGame, FinishedGame } from '../storage/formats.ts';

const LOSSES_IN_A_ROW = 3;

/** `games` is the archive, newest first. */
export function isLosingStreak(games: readonly FinishedGame[], { level }: ComputerGame, accountId?: string): boolean {
  const last = games
    .flatMap((played) => (played.kind === 'computer' && played.accountId === accountId ? played : []))
    .slice(0, LOSSES_IN_A_ROW);
  const losses = last.filter(({ game, side }) => game.outcome?.winner === opponent(side));
  return losses.length === LOSSES_IN_A_ROW && losses[0]?.level === level;
}

/** The guide about the way in which `loser` lost, going by the winner's last three moves. */
export function guideFor(game: Game, loser: Side): Guide {
  const { moves, size, outcome } = game;
  if (outcome?.reason !== 'five') return 'attack-and-defend';
  const madeAt = (ply: number) => madeBy(positionIn(game, ply), moves[ply] ?? 0);
  const [third, second] = [madeAt(moves.length - 5), madeAt(moves.length - 3)];
  if (second === 'four' || second === 'four-three') return 'fours';
  if (second === 'double-four' || third === 'double-three' || third === 'four-three') return 'double-threats';
  if (third === 'four') return 'forcing';
  const [three] = threatsOf(positionIn(game, moves.length - 3), opponent(loser));
  const [from = 0, to = 0] = three?.marks ?? [];
  const isDiagonal = columnOf(from, size) !== columnOf(to, size) && rowOf(from, size) !== rowOf(to, size);
  return isDiagonal ? 'looking' : 'open-three';
}
