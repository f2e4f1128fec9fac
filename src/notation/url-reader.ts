// Reads a pos string as people type it, bare or in a link: `h8i9&size=20&x=a1b2&o=c3&turn=o&rule=exact&xname=Ana`.

import { MAX_SIZE, MIN_SIZE, SIDES, type Side } from '../rules/board.ts';
import type { Choice } from '../rules/opening.ts';
import { RULES, type Rule } from '../rules/ruleset.ts';
import { draftLine, refuse, validateDraft, validateRenju, withoutEmpty } from './draft.ts';
import type { ReadResult } from './game-tree.ts';
import { makePoint, parsePos } from './pos.ts';

/** One more than the largest board holds, and so sure to contain a five or an illegal move. */
export const MAX_MOVES = MAX_SIZE ** 2 + 1;

/** Browsers take no longer address. */
const MAX_URL_LENGTH = 2 ** 21;

export function parseSize(text: string): number | undefined {
  const size = /^\s*\d{1,2}\s*$/.test(text) ? Number(text) : 0;
  return size >= MIN_SIZE && size <= MAX_SIZE ? size : undefined;
}

/** Swap2's choices as they are written: `x`, `o`, `two-more-x` or `two-more-o`. */
export function parseChoices(text = ''): Choice[] | undefined {
  const [, twoMore, side] = /^(two-more-)?([xo])$/.exec(text.trim().toLowerCase()) ?? [];
  const last = SIDES.find((known) => known === side);
  return last && (twoMore ? ['two-more', last] : [last]);
}

const TOKEN = /([a-z]\d+)|(\d+)(\s*[.):])?|[\s,;._]+|[-–](?![-–])|([^\s,;]{1,12})/gi;

/**
 * The text without its move numbers and punctuation. A bare number may be a point that lost its letter, so it passes
 * only in a text that begins with 1, and only where it counts the moves or the pairs of moves.
 */
function withoutNumbers(text: string): string {
  const isNumbered = /^\s*1/.test(text);
  const words: string[] = [];
  for (const [, point, number, stop, stray] of text.matchAll(TOKEN)) {
    const isMoveNumber = stop || (isNumbered && [words.length, words.length / 2].includes(Number(number) - 1));
    const word = point ?? stray ?? (isMoveNumber ? undefined : number);
    if (word && words.push(word) === MAX_MOVES) break;
  }
  return words.join(' ');
}

/** `field` gives the value of one of a link's fields, or of `moves`. `fallback` is for a game that states no rule. */
export function parseFields(field: (name: string) => string | undefined, fallback: Rule = 'freestyle'): ReadResult {
  const pos = (name: string) => withoutNumbers(field(name) ?? '');
  const guessed = parsePos(['moves', ...SIDES].map(pos).join(' '));
  const stated = field('size');
  const size = stated === undefined ? (guessed.ok ? guessed.size : MAX_SIZE) : parseSize(stated);
  if (!size) return refuse({ reason: 'bad-size', text: stated ?? '' });
  const turn = SIDES.find((side) => side === (field('turn')?.trim().toLowerCase() || 'x'));
  if (!turn) return refuse({ reason: 'bad-setup', text: `turn=${field('turn')}` });
  const ruleName = field('rule')?.trim().toLowerCase() || fallback;
  const rule = ruleName === 'renju' ? 'exact' : RULES.find((known) => known === ruleName);
  if (!rule) return refuse({ reason: 'bad-setup', text: `rule=${field('rule')}` });

  const marks = Array<Side | undefined>(size * size).fill(undefined);
  for (const side of SIDES) {
    const parsed = parsePos(pos(side), size);
    if (!parsed.ok) return refuse({ reason: 'bad-setup', text: parsed.text });
    for (const point of parsed.moves) {
      if (marks[point]) return refuse({ reason: 'bad-setup', text: makePoint(point, size) });
      marks[point] = side;
    }
  }

  const parsed = parsePos(pos('moves'), size);
  if (!parsed.ok) return refuse(parsed);
  const moves = parsed.moves.map((point) => ({ point, text: makePoint(point, size) }));
  const names = withoutEmpty({ x: field('xname'), o: field('oname') });
  const head = {
    start: { size, marks, turn, rule },
    names,
    ...withoutEmpty({ choices: parseChoices(field('swap2')) }),
  };
  return ruleName === 'renju'
    ? validateRenju({ ...head, ruleName: 'Renju' }, draftLine(moves))
    : validateDraft(head, draftLine(moves));
}

/** Also reads a whole address, ours or Gomocalc's. */
export function parseUrl(text: string, rule?: Rule): ReadResult {
  // Moves before a `#` or after a `&` would be taken for a part of the address, and lost.
  const [stray] = /^[a-z]\d[^#/]*#|&\s*[a-z]\d+/i.exec(text) ?? [];
  if (stray) return refuse({ reason: 'bad-text', text: stray.slice(-12) });
  const fragment = text.slice(text.indexOf('#') + 1).replace(/^\s*\//, '');
  // Decoding millions of plus signs or fields would take hundreds of megabytes.
  const [excess] = fragment.length > MAX_URL_LENGTH ? (/[+&%].{0,11}/.exec(fragment) ?? []) : [];
  if (excess) return refuse({ reason: 'bad-text', text: excess });
  const pairs = new URLSearchParams(`moves=${fragment}`);
  const fields = new Map<string, string>();
  pairs.forEach((value, name) => void fields.set(name.trim().toLowerCase(), value));
  return parseFields((name) => fields.get(name), rule);
}
