// Verifies a forced win with the rules alone. It takes the attacker's moves from a strategy and trusts nothing else:
// wherever no five is threatened, it tries every free point for the defender.

import { opponent, type Point, type Side } from '../../src/rules/board.ts';
import type { Position } from '../../src/rules/position.ts';
import { pointsBeyond, stretches } from '../../src/rules/threats.ts';

/** The attacker's move, where it may take at most so many plies. */
export type Strategy = (position: Position, plies: number) => Point | undefined;

/** How many fours in a row the checker searches by itself, before it asks the strategy. */
const VCF_FOURS = 3;

class Board {
  readonly marks: (Side | undefined)[];
  readonly #stretches: readonly Point[][];
  /** By stretch: the points on which an own mark would spoil its five. */
  readonly #ends: readonly Point[][];
  /** By point: the stretches that it is in. */
  readonly #stretchesByPoint: number[][];
  readonly #counts: Record<Side, Uint8Array>;

  constructor({ size, marks, rule }: Position) {
    this.marks = marks.map(() => undefined);
    this.#stretches = stretches(size, 5);
    this.#ends = this.#stretches.map((stretch) => (rule === 'exact' ? pointsBeyond(stretch, size) : []));
    this.#stretchesByPoint = marks.map(() => []);
    for (const [index, stretch] of this.#stretches.entries())
      for (const point of stretch) this.#stretchesByPoint[point]?.push(index);
    this.#counts = { x: new Uint8Array(this.#stretches.length), o: new Uint8Array(this.#stretches.length) };
    for (const [point, side] of marks.entries()) if (side) this.#change(point, side, 1);
  }

  #change(point: Point, side: Side, by: 1 | -1): void {
    this.marks[point] = by > 0 ? side : undefined;
    const counts = this.#counts[side];
    for (const index of this.#stretchesByPoint[point] ?? []) counts[index] = (counts[index] ?? 0) + by;
  }

  /** Calls `check` with a temporary mark of `side` on `point`. */
  withMark(point: Point, side: Side, check: () => boolean): boolean {
    this.#change(point, side, 1);
    const result = check();
    this.#change(point, side, -1);
    return result;
  }

  /** The free points of the stretches where `side` has `count` marks and the other side none. */
  gaps(side: Side, count: number): Point[] {
    const [own, other] = [this.#counts[side], this.#counts[opponent(side)]];
    const found = new Set<Point>();
    for (let index = own.indexOf(count); index >= 0; index = own.indexOf(count, index + 1)) {
      if (other[index] === 0 && !this.#ends[index]?.some((end) => this.marks[end] === side))
        for (const point of this.#stretches[index] ?? []) if (!this.marks[point]) found.add(point);
    }
    return [...found];
  }
}

function checkerFor(position: Position, attacker: Side, strategy: Strategy) {
  const board = new Board(position);
  const defender = opponent(attacker);

  const winsByFours = (plies: number, fours: number): boolean =>
    board.gaps(attacker, 4).length > 0 ||
    (fours > 0 &&
      plies >= 3 &&
      board
        .gaps(attacker, 3)
        .some((four) =>
          board.withMark(four, attacker, () => loses(plies - 1, (left) => winsByFours(left, fours - 1))),
        ));

  function wins(plies: number): boolean {
    if (plies < 1) return false;
    for (let fours = 1; fours <= VCF_FOURS; fours++) if (winsByFours(plies, fours)) return true;
    const move = board.marks.includes(undefined)
      ? strategy({ ...position, marks: [...board.marks], turn: attacker }, plies)
      : undefined;
    if (move === undefined || !(move in board.marks) || board.marks[move]) return false;
    return board.withMark(move, attacker, () => loses(plies - 1, wins));
  }

  function loses(plies: number, then: (plies: number) => boolean, excluded: readonly Point[] = []): boolean {
    if (plies < 2 || board.gaps(defender, 4).length > 0) return false;
    const fives = board.gaps(attacker, 4);
    const replies = fives.length > 0 ? fives : [...board.marks.keys()].filter((point) => !board.marks[point]);
    const isBeaten = (reply: Point) =>
      excluded.includes(reply) || board.withMark(reply, defender, () => then(plies - 1));
    return replies.length > 0 && replies.every(isBeaten);
  }

  return { wins, loses };
}

/** Whether the side to move wins within `plies`, whatever the defence. */
export const checkWin = (position: Position, strategy: Strategy, plies = Infinity): boolean =>
  checkerFor(position, position.turn, strategy).wins(plies);

/** Whether every move but the `excluded` ones loses for the side to move. */
export function checkLoss(position: Position, strategy: Strategy, excluded: readonly Point[] = []): boolean {
  const { wins, loses } = checkerFor(position, opponent(position.turn), strategy);
  return loses(Infinity, wins, excluded);
}
