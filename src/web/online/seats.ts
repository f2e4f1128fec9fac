import type { Snapshot } from '../../protocol/game.ts';
import { pathTo } from '../../protocol/pages.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { messages } from '../messages/language.ts';
import type { SeatProps } from '../play/Seat.tsx';
import { formatRatingChange, nameOf, ratingOf } from '../players/names.ts';

export const titleOf = ({ players }: Snapshot): string => `${nameOf(players.x)} – ${nameOf(players.o)}`;

/** The player's own comes first. A card leads to its profile only where leaving the page costs nothing. */
export function seatsOf(
  { players, ratingChange, result, daysPerMove }: Snapshot,
  ownSide: Side | undefined,
): SeatProps[] {
  const first = ownSide ?? 'x';
  return [first, opponent(first)].map((side) => {
    const player = players[side];
    const note = [
      ratingOf(player) || (side === ownSide && messages().game.you),
      ratingChange && formatRatingChange(ratingChange[side]),
    ];
    return {
      side,
      name: nameOf(player),
      note: note.filter(Boolean).join(' '),
      ...(player.rating !== undefined && (result || daysPerMove) && { href: pathTo('player', player.name) }),
    };
  });
}
