// Between the library's values, which name their points, and Senk's own, which number them. A caller's values are
// checked here, since they may come from JavaScript or from JSON.

import { makePoint, parsePoint } from '../notation/pos.ts';
import { MAX_SIZE, MIN_SIZE, type Point, SIDES, type Side } from '../rules/board.ts';
import type { Steps } from '../rules/opening.ts';
import type { Position } from '../rules/position.ts';
import { RULES } from '../rules/ruleset.ts';
import type * as library from './rules.ts';

const shown = (value: unknown): string => (typeof value === 'string' ? JSON.stringify(value) : String(value));

export function requireOneOf<Value>(name: string, value: Value, known: readonly Value[]): Value {
  if (known.includes(value)) return value;
  throw new RangeError(`${name} must be one of ${known.join(', ')}, not ${shown(value)}`);
}

export function requireWhole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new RangeError(`${name} must be a whole number from ${min} to ${max}, not ${shown(value)}`);
}

/** A number in their place would be passed over in silence. */
export function requireOptions<Options>(options: Options): Options {
  if (typeof options === 'object' && options !== null) return options;
  throw new TypeError(`expected an object of options, not ${shown(options)}`);
}

export const pointNamed = (name: string, size: number): Point | undefined =>
  typeof name === 'string' && /^[a-z]\d{1,2}$/i.test(name) ? parsePoint(name, size) : undefined;

function requirePoint(name: string, size: number): Point {
  const point = pointNamed(name, size);
  if (point === undefined) throw new RangeError(`${shown(name)} is not a point of a board of size ${size}`);
  return point;
}

export const namesOf = (points: readonly Point[], size: number): string[] =>
  points.map((point) => makePoint(point, size));

export function positionOf(given: library.Position): Position {
  if (typeof given?.marks !== 'object') throw new TypeError('expected a game or a position, as newGame makes');
  const size = requireWhole('size', given.size, MIN_SIZE, MAX_SIZE);
  const marks = Array<Side | undefined>(size * size).fill(undefined);
  for (const [name, side] of Object.entries(given.marks))
    if (side !== undefined) marks[requirePoint(name, size)] = requireOneOf('a mark', side, SIDES);
  return { size, marks, turn: requireOneOf('turn', given.turn, SIDES), rule: requireOneOf('rule', given.rule, RULES) };
}

export function marksByName({ marks, size }: Position): library.Marks {
  const named: Record<string, Side> = {};
  marks.forEach((side, point) => {
    if (side) named[makePoint(point, size)] = side;
  });
  return named;
}

export function stepsOf(game: Pick<library.Game, keyof Steps | 'size'>): Steps {
  if (!Array.isArray(game?.moves)) throw new TypeError('expected a game; newGame makes one from a setup of marks');
  const { opening, moves, choices, size } = game;
  return { opening, choices, moves: moves.map((name) => requirePoint(name, size)) };
}
