import fc from 'fast-check';
import { parsePos } from '../notation/pos.ts';
import { act, newGame, playOut, sideToMove } from './game.ts';
import { transformed } from './symmetry.ts';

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

/** Unfinished games under exactly five, in which each side keeps mostly to its own rows, so that sixes are common. */
export const gamesWithLongLines = (sizes = fc.constantFrom(9, 15, 20)) =>
  fc
    .record({
      size: sizes,
      corner: fc.nat(11),
      symmetry: fc.nat(7),
      slant: fc.nat(1),
      picks: fc.array(fc.tuple(fc.nat(8), fc.nat(7)), { maxLength: 50, size: 'max' }),
    })
    .map(({ size, corner, symmetry, slant, picks }) => {
      let game = newGame(null, size, { rule: 'exact', opening: 'free' });
      for (const [along, choice] of picks) {
        const side = sideToMove(game);
        const lane = (choice % 2) + (choice < 7 === (side === 'x') ? 0 : 2);
        const [column, row] = [along + (corner % (size - 8)), (lane + slant * along) % size];
        const acted = act(game, { type: 'move', side, point: transformed(row * size + column, symmetry, size) }, 0);
        if (acted.ok && !acted.game.outcome) game = acted.game;
      }
      return game;
    });
