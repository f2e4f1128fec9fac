import fc from 'fast-check';
import { parsePos } from '../notation/pos.ts';
import { act, newGame, playOut, sideToMove } from './game.ts';

export const movesOf = (pos, size = 15) => parsePos(pos, size).moves;
export const gameOf = (pos, size = 15) => playOut(movesOf(pos, size), size).game;

export const alternate = (xs, os) => xs.flatMap((x, index) => (index < os.length ? [x, os[index]] : [x]));

/** The sides of a full 15 × 15 board on which no line is longer than two: 113 X and 112 O. */
export const drawnSides = () =>
  [...Array(225).keys()].map((point) => (((point % 15) + 2 * Math.floor(point / 15) + 1) % 4 < 2 ? 'o' : 'x'));

/** Moves that fill a board with these sides, with `last` as the 225th. */
export function fillingMoves(sides = drawnSides(), last = sides.lastIndexOf('x')) {
  const of = (side) => [...sides.keys()].filter((point) => sides[point] === side && point !== last);
  return alternate([...of('x'), last], of('o'));
}

/** Unfinished games whose marks crowd into a square somewhere on the board, so that threats are common. */
export const crowdedGames = (sizes = fc.constantFrom(15, 20)) =>
  fc
    .record({
      size: sizes,
      left: fc.nat(13),
      top: fc.nat(13),
      picks: fc.array(fc.nat(48), { maxLength: 40, size: 'max' }),
    })
    .map(({ size, left, top, picks }) => {
      const span = Math.min(7, size);
      const within = (corner, step) => (corner % (size - span + 1)) + (step % span);
      let game = newGame(null, size);
      for (const pick of picks) {
        const point = within(top, Math.floor(pick / 7)) * size + within(left, pick);
        const acted = act(game, { type: 'move', side: sideToMove(game), point }, 0);
        if (acted.ok && !acted.game.outcome) game = acted.game;
      }
      return game;
    });
