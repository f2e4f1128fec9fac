import { opponent } from '../../rules/board.ts';
import { messages } from '../messages/language.ts';
import type { SeatProps } from '../play/Seat.tsx';
import type { FriendGame } from '../storage/formats.ts';
import { formatScore, scoreOf } from './series.ts';

export function friendSeats(played: FriendGame): SeatProps[] {
  const t = messages().friend;
  return scoreOf(played).map((score, index) => ({
    side: index === 0 ? played.firstPlayer : opponent(played.firstPlayer),
    name: t.player(index + 1),
    note: `${t.score} ${formatScore(score)}`,
  }));
}
