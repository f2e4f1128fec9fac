// `senk/rules`. All that the three modules export is promised for good, so their types name nothing of the rest of Senk.

import { opponent, STANDARD_SIZE } from '../rules/board.ts';
import { CHOICES, choicesOffered, openerSide, sideToAct } from '../rules/opening.ts';
import { winningMarks } from '../rules/outcome.ts';
import { fivesOn, playOn, pointsOf } from '../rules/position.ts';
import { OPENINGS } from '../rules/ruleset.ts';
import { marksByName, namesOf, pointNamed, positionOf, requireOneOf, requireOptions, stepsOf } from './convert.ts';

/** X moves first. */
export type Side = 'x' | 'o';
/** A column from `a`, and a row from 1 at the bottom, such as `h8`. */
export type Point = string;
/** Under `exact`, six or more in a line does not win. */
export type Rule = 'freestyle' | 'exact';
export type Opening = 'free' | 'swap2';
/** Of Swap2: the side that the chooser takes, or to place two more marks and let the opener choose. */
export type Choice = 'x' | 'o' | 'two-more';
/** By point. An empty point has no entry. */
export type Marks = Readonly<Partial<Record<Point, Side>>>;

/** Marks with no history. */
export interface Position {
  readonly size: number;
  readonly rule: Rule;
  readonly marks: Marks;
  /** The side of the next mark. */
  readonly turn: Side;
}

export interface Outcome {
  /** Null if the board is full. */
  readonly winner: Side | null;
  /** The marks that won. */
  readonly line: readonly Point[];
}

/** A plain value that never changes. It may be stored as JSON. */
export interface Game extends Position {
  readonly opening: Opening;
  /** Set-up marks are in `marks`, and not here. */
  readonly moves: readonly Point[];
  readonly choices: readonly Choice[];
  /** Who must move or choose. `first` began the game, whichever side Swap2 gave them. Null once it is over. */
  readonly toAct: 'first' | 'second' | null;
  readonly outcome: Outcome | null;
}

export interface GameOptions {
  /** From 5 to 20. By default, 15. */
  readonly size?: number | undefined;
  readonly rule?: Rule | undefined;
  readonly opening?: Opening | undefined;
  /** Marks to start from, with a free opening. */
  readonly setup?: Marks | undefined;
  /** Who moves first from `setup`. By default, O if X has one mark more, and otherwise X. */
  readonly turn?: Side | undefined;
}

export type IllegalMoveCode = 'game-over' | 'off-board' | 'occupied' | 'choice-due' | 'no-such-choice';

export class IllegalMoveError extends Error {
  override readonly name: 'IllegalMoveError' = 'IllegalMoveError';
  readonly code: IllegalMoveCode;

  constructor(code: IllegalMoveCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Fills in what follows from the rest. `won` has the marks of the five, if there is one. */
function settled(game: Omit<Game, 'toAct' | 'outcome'>, won: readonly number[]): Game {
  const line = namesOf(won, game.size);
  const isOver = line.length > 0 || Object.keys(game.marks).length === game.size ** 2;
  const steps = stepsOf(game);
  return {
    ...game,
    toAct: isOver ? null : sideToAct(steps) === openerSide(steps) ? 'first' : 'second',
    outcome: isOver ? { winner: game.marks[line[0] ?? ''] ?? null, line } : null,
  };
}

/** Throws a `RangeError` for an option that is not valid. */
export function newGame(options: GameOptions = {}): Game {
  const { size = STANDARD_SIZE, rule = 'freestyle', opening = 'free', setup = {} } = requireOptions(options);
  const start = positionOf({ size, rule, marks: setup, turn: options.turn ?? 'x' });
  const [xs, os] = [pointsOf(start.marks, 'x').length, pointsOf(start.marks, 'o').length];
  const turn = options.turn ?? (xs === os + 1 ? 'o' : 'x');
  if (requireOneOf('opening', opening, OPENINGS) === 'swap2' && (xs + os > 0 || turn !== 'x'))
    throw new RangeError('Swap2 starts from the empty board, with X');
  const won = fivesOn(start);
  if (new Set(won.map((point) => start.marks[point])).size > 1) throw new RangeError('both sides have five');
  return settled({ size, rule, opening, marks: marksByName(start), turn, moves: [], choices: [] }, won);
}

function playOne(game: Game, given: Point): Game {
  const refusal = (code: IllegalMoveCode, why: string) =>
    new IllegalMoveError(code, `move ${game.moves.length + 1}, ${JSON.stringify(given)}, ${why}`);
  if (game.outcome) throw refusal('game-over', 'comes after the end of the game');
  if (legalChoices(game).length > 0) throw refusal('choice-due', 'comes before a side has been chosen');
  const point = pointNamed(given, game.size);
  if (point === undefined) throw refusal('off-board', 'is not a point of this board, such as c3');
  const before = positionOf(game);
  if (before.marks[point]) throw refusal('occupied', 'is on an occupied point');
  const after = playOn(before, [point]);
  const moves = [...game.moves, ...namesOf([point], game.size)];
  return settled({ ...game, moves, marks: marksByName(after), turn: opponent(game.turn) }, winningMarks(after, point));
}

/** The game after these moves. Throws an `IllegalMoveError`. */
export function play(game: Game, ...moves: Point[]): Game {
  return moves.reduce(playOne, game);
}

/** The game after a choice of Swap2. Throws an `IllegalMoveError`. */
export function choose(game: Game, choice: Choice): Game {
  if (!legalChoices(game).includes(requireOneOf('choice', choice, CHOICES)))
    throw new IllegalMoveError('no-such-choice', `${JSON.stringify(choice)} cannot be chosen now`);
  return settled({ ...game, choices: [...game.choices, choice] }, []);
}

/** Empty once the game is over, and while a choice is due. */
export function legalMoves(game: Game): Point[] {
  if (game.outcome || legalChoices(game).length > 0) return [];
  return namesOf(pointsOf(positionOf(game).marks, undefined), game.size);
}

/** Empty unless a choice is due. */
export function legalChoices(game: Game): Choice[] {
  return [...choicesOffered(stepsOf(game))];
}
