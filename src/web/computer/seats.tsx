import { opponent } from '../../rules/board.ts';
import { CHARACTERS, describeRung } from '../ladder/characters.ts';
import { Face } from '../ladder/Face.tsx';
import { messages } from '../messages/language.ts';
import type { SeatProps } from '../play/Seat.tsx';
import type { ComputerGame } from '../storage/formats.ts';

/** `points` stands under the player's name, unless the game is practice. */
export function computerSeats({ side, level, practice }: ComputerGame, points: number): SeatProps[] {
  const t = messages();
  return [
    { side, name: t.computer.you, note: practice ? t.computer.practice : t.points(points) },
    { side: opponent(side), name: CHARACTERS[level].name, note: describeRung(level), face: <Face level={level} /> },
  ];
}
