// `senk/notation`.

import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { describeOmission, describeReadError } from '../notation/describe.ts';
import { withoutEmpty } from '../notation/draft.ts';
import { countMoves, type GameTree, lineOf, mainLine, type ReadResult } from '../notation/game-tree.ts';
import { type GameFile, MAX_BYTES, openBytes, openText } from '../notation/read.ts';
import { isSgf } from '../notation/sgf.ts';
import { gameStarts } from '../notation/sgf-syntax.ts';
import { FORMATS, writeGame } from '../notation/write.ts';
import { opponent } from '../rules/board.ts';
import { areChoicesLegal } from '../rules/opening.ts';
import { RULES } from '../rules/ruleset.ts';
import { marksByName, namesOf, positionOf, requireOneOf, requireOptions, requireWhole, stepsOf } from './convert.ts';
import { choose, type Game, legalChoices, newGame, play, type Rule } from './rules.ts';

export type Format = 'pos' | 'psq' | 'sgf';

/** A game's main line, and what its file says about it. */
export interface GameRecord {
  readonly game: Game;
  readonly names?: { readonly x?: string; readonly o?: string };
  readonly event?: string;
  readonly round?: string;
  readonly date?: string;
  /** As SGF spells it: `B+…` if X won, `W+…` if O did, and `0` for a draw. */
  readonly result?: string;
  /** What the reader left out or cannot be sure of, in English. Absent if there is nothing. */
  readonly warnings?: readonly string[];
}

export interface ReadOptions {
  /** For a record that states none. */
  readonly rule?: Rule | undefined;
  /** Of bytes that are not UTF-8, such as `gbk` or `windows-1252`. */
  readonly encoding?: string | undefined;
  /** Which game of the file, from 0. */
  readonly index?: number | undefined;
}

/** Its message says what is wrong, and where. */
export class NotationError extends Error {
  override readonly name: 'NotationError' = 'NotationError';
}

function open(input: string | Uint8Array, options: ReadOptions): GameFile {
  const { encoding, rule } = requireOptions(options);
  if (rule !== undefined) requireOneOf('rule', rule, RULES);
  // The standard gives this name to the encodings that it refuses to read.
  if (encoding !== undefined && (normalizeEncoding(encoding) ?? 'replacement') === 'replacement')
    throw new RangeError(`${JSON.stringify(encoding)} is not an encoding that is read`);
  if (typeof input === 'string') return openText(input);
  if (ArrayBuffer.isView(input)) return openBytes(input, encoding);
  throw new TypeError('expected a string or a Uint8Array');
}

/** In an SGF collection, such as a site's export, the limit of size is for each game. */
function openCollection(input: string | Uint8Array, options: ReadOptions): GameFile {
  const file = open(input, options);
  if (input.length <= MAX_BYTES) return file;
  const text = (typeof input === 'string' ? input : legacyHookDecode(input, options.encoding)).trimStart();
  if (!isSgf(text)) throw new NotationError(describeReadError({ reason: 'too-large' }));
  const starts = gameStarts(text);
  return {
    count: Math.max(1, starts.length),
    read: ({ game = 0, rule } = {}) => openText(text.slice(starts[game], starts[game + 1])).read({ game: 0, rule }),
  };
}

function gameOf({ start, next, choices = [] }: GameTree): Game {
  const moves = mainLine(next);
  const isPlain = start.turn === 'x' && !start.marks.some(Boolean);
  const isSwap2 = choices.length > 0 && isPlain && areChoicesLegal({ opening: 'swap2', moves, choices });
  let game = newGame({ ...start, setup: marksByName(start), opening: isSwap2 ? 'swap2' : 'free' });
  for (const move of namesOf(moves, start.size)) {
    game = play(game, move);
    const choice = choices[game.choices.length];
    if (choice && legalChoices(game).length > 0) game = choose(game, choice);
  }
  return game;
}

function recordOf(read: ReadResult, prefix = ''): GameRecord {
  const warnings = read.omissions.map(describeOmission);
  if (!read.ok) throw new NotationError(prefix + [describeReadError(read), ...warnings].join('; '));
  const { names, event, round, date, result, next } = read.tree;
  if (countMoves(next) > mainLine(next).length) warnings.push('only the main line is read, without its variations');
  return {
    game: gameOf(read.tree),
    names,
    ...withoutEmpty({ event, round, date, result }),
    ...(warnings.length > 0 && { warnings }),
  };
}

/** Reads a pos string, a link, SGF, or any other format that Senk does, up to 5 MB. Throws a `NotationError`. */
export function readRecord(input: string | Uint8Array, options: ReadOptions = {}): GameRecord {
  const file = open(input, options);
  const game = options.index === undefined ? undefined : requireWhole('index', options.index, 0, file.count - 1);
  return recordOf(file.read({ game, rule: options.rule }));
}

/**
 * Every game of a collection, where plain moves count as a game a line. A game that cannot be read is a `NotationError`
 * in its place, and costs no other.
 */
export function* readRecords(
  input: string | Uint8Array,
  options: Omit<ReadOptions, 'index'> = {},
): Generator<GameRecord | NotationError, void> {
  const file = openCollection(input, options);
  for (let game = 0; game < file.count; game++) {
    const read = file.read({ game, rule: options.rule });
    if (!read.ok && read.reason === 'empty') return;
    try {
      yield recordOf(read, `game ${game + 1}: `);
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      yield error;
    }
  }
}

/** Only `sgf` holds the rule, Swap2 once sides are chosen, and the rest of a record; `pos` does not hold the size either. Texts of one format may be joined into a collection. */
export function writeRecord(record: GameRecord | Game, format: Format): string {
  const { game, names = {}, ...facts }: GameRecord = 'game' in record ? record : { game: record };
  const end = positionOf(game);
  const { moves, choices } = stepsOf(game);
  const marks = end.marks.map((side, point) => (moves.includes(point) ? undefined : side));
  const start = { ...end, marks, turn: moves.length % 2 === 0 ? end.turn : opponent(end.turn) };
  const hasSides = choices.length > 0 && choices[choices.length - 1] !== 'two-more';
  const tree = { ...facts, start, next: lineOf(moves), names, ...(hasSides && { choices }) };
  const written = writeGame(tree, requireOneOf('format', format, FORMATS));
  if (!written) throw new NotationError('its set-up cannot be played by turns, so only sgf can hold it');
  return written.text;
}
