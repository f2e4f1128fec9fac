// PlayOK's records: tags as in chess's PGN, then numbered moves in pos notation.
// `Black`, `White` and `Result` name seats. The Swap2 opening decides which seat has the black stones.

import type { Rule } from '../rules/ruleset.ts';
import { withoutEmpty } from './draft.ts';
import type { ReadResult } from './game-tree.ts';
import { MAX_MOVES, parseFields } from './url-reader.ts';

export const isPlayOk = (text: string): boolean =>
  /^\[\s*\w+\s*"/.test(text) || (/^1\s*\./.test(text) && /white|black|--|[012]-[01]|\*/i.test(text));

/** A tag, a result, a seat's turn, what is passed over (a comment or a move number), or anything else. */
const TOKEN =
  /\[\s*(\w+)\s*"(.{0,255}?)"\s*\]|(1-0|0-1|1\/2-1\/2|\*)|(white|black|--|[a-z]\d+)|\{[^{}]*\}|\d{1,3}\s*\.|([^\s,;]{1,12})/gi;

/** A game begins with a tag that follows moves, or with a move that follows a result. */
export function playOkStarts(text: string): number[] {
  const starts = [0];
  let part: 'tags' | 'moves' | 'ended' = 'tags';
  for (const { 1: name, 3: result, 4: turn, index = 0 } of text.matchAll(TOKEN)) {
    if (name ? part !== 'tags' : turn && part === 'ended') starts.push(index);
    if (name || result || turn) part = name ? 'tags' : result ? 'ended' : 'moves';
  }
  return starts;
}

export function parsePlayOk(text: string, rule?: Rule): ReadResult {
  const tags = new Map<string, string>();
  const moves: string[] = [];
  let turns = 0;
  let blackSeat = 0;
  let swap2: string | undefined;
  let isEnded = false;
  for (const [, name, value = '', result, turn, other] of text.matchAll(TOKEN)) {
    isEnded ||= result !== undefined;
    if (turns > 2 * MAX_MOVES) continue;
    if (name) tags.set(name.toLowerCase(), value.replace(/\\(["\\])/g, '$1'));
    else if (result && !tags.has('result')) tags.set('result', result);
    else if (other && !isEnded && moves.length < MAX_MOVES) moves.push(other);
    else if (turn) {
      // The seats take turns. The one on whose turn a colour stands takes that colour, and `--` does nothing.
      const choice = ['black', 'white'].indexOf(turn.toLowerCase());
      if (choice >= 0) blackSeat = (turns + choice) % 2;
      else if (turn !== '--') moves.push(turn);
      const side = choice === 0 ? 'x' : 'o';
      if (choice >= 0) swap2 = moves.length === 3 ? side : moves.length === 5 ? `two-more-${side}` : undefined;
      turns++;
    }
  }

  const [gameType, size] = tags.get('gametype')?.split(',') ?? [];
  const [xname, oname] = [blackSeat, 1 - blackSeat].map((seat) => tags.get(seat === 0 ? 'black' : 'white'));
  const fields: Record<string, string | undefined> = {
    moves: moves.join(' '),
    size,
    xname,
    oname,
    swap2,
    rule: gameType === '61' ? 'exact' : undefined,
  };
  const read = parseFields((name) => fields[name], rule);
  if (!read.ok) return read;
  const winningSeat = ['1-0', '0-1'].indexOf(tags.get('result') ?? '');
  const isDraw = tags.get('result') === '1/2-1/2';
  // PGN writes question marks for what is not known.
  const details = withoutEmpty({
    event: tags.get('event')?.replace(/^\?$/, ''),
    date: tags
      .get('date')
      ?.replace(/\.?\?+/g, '')
      .replaceAll('.', '-'),
    result: winningSeat < 0 ? isDraw && '0' : winningSeat === blackSeat ? 'B+' : 'W+',
  });
  return { ...read, tree: { ...read.tree, ...details } };
}
