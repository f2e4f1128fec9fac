// A scripted beginner, written on the rules alone: it takes a five, blocks a four, blocks two open threes in three,
// and otherwise extends its best line.

import { DIRECTIONS, type Marks, marksOf, opponent, type Point, type Side, shifted } from '../../src/rules/board.ts';
import { type Game, sideToMove } from '../../src/rules/game.ts';
import type { Player } from '../../tools/games/play.ts';
import { pick, type Random, seededRandom } from '../../tools/random.ts';

/** The unbroken row that a mark would be part of. */
interface Row {
  readonly length: number;
  readonly openEnds: number;
}

/** Rows that have no room to become five are left out. */
function rowsThrough(marks: Marks, point: Point, side: Side, size: number): Row[] {
  return DIRECTIONS.flatMap(([columns, rows]) => {
    let length = 1;
    let openEnds = 0;
    let room = 1;
    for (const sign of [1, -1]) {
      let isUnbroken = true;
      for (let distance = 1; distance < 5; distance++) {
        const next = shifted(point, sign * distance * columns, sign * distance * rows, size);
        if (next === undefined || marks[next] === opponent(side)) break;
        room++;
        if (isUnbroken && marks[next] === side) length++;
        else if (isUnbroken) openEnds++;
        isUnbroken &&= marks[next] === side;
      }
    }
    return room >= 5 ? [{ length, openEnds }] : [];
  });
}

function beginnerMove(game: Game, random: Random): Point {
  const { size } = game;
  const marks = marksOf(game.moves, size);
  const side = sideToMove(game);
  const free = [...marks.keys()].filter((point) => !marks[point]);
  const where = (owner: Side, test: (row: Row) => boolean) =>
    free.filter((point) => rowsThrough(marks, point, owner, size).some(test));

  for (const owner of [side, opponent(side)]) {
    const fives = where(owner, (row) => row.length >= 5);
    if (fives.length > 0) return pick(random, fives);
  }
  const blocks = where(opponent(side), (row) => row.length === 4 && row.openEnds === 2);
  if (blocks.length > 0 && random() < 2 / 3) return pick(random, blocks);

  // With no line to extend, it starts one beside the last mark, or in the centre.
  const anchor = game.moves[game.moves.length - 1] ?? Math.floor(marks.length / 2);
  const isBeside = (point: Point) =>
    DIRECTIONS.some(([columns, rows]) =>
      [1, -1].some((sign) => shifted(anchor, sign * columns, sign * rows, size) === point),
    );
  const scores = free.map((point) => {
    const rows = rowsThrough(marks, point, side, size).filter((row) => row.length > 1);
    return Math.max(isBeside(point) ? 1 : 0, ...rows.map((row) => 3 * row.length + row.openEnds));
  });
  const best = Math.max(...scores);
  return pick(
    random,
    free.filter((_, index) => scores[index] === best),
  );
}

export function beginnerPlayer(seed: number): Player {
  const random = seededRandom(seed);
  return (game) => beginnerMove(game, random);
}
