import { opponent } from '../../rules/board.ts';
import { words } from '../messages/language.ts';
import type { Seated } from '../play/Seat.tsx';
import type { FriendGame } from '../storage/formats.ts';
import { formatScore, scoreOf } from './series.ts';

export function friendSeats(played: FriendGame): Seated[] {
  const t = words().friend;
  return scoreOf(played).map((score, index) => ({
    side: index === 0 ? played.firstPlayer : opponent(played.firstPlayer),
    name: t.player(index + 1),
    note: `${t.score} ${formatScore(score)}`,
  }));
}
