// A pos string, bare or in a link: `h8i9&size=20&x=a1b2&o=c3&turn=o&xname=Ana`.

import { MAX_SIZE, MIN_SIZE, type Point, SIDES, type Side, STANDARD_SIZE } from '../rules/board.ts';
import { pointsOf } from '../rules/position.ts';
import { makePoint, makePos, parsePos } from './pos.ts';
import { checkRecord, draftLine, type GameRecord, mainLine, type Read, refuse } from './record.ts';

/** What follows the `#`. It holds `moves`, by default the main line, and whatever differs from the standard start. */
export function makeLink({ start, next, names }: GameRecord, moves: readonly Point[] = mainLine(next)): string {
  const { size, marks, turn } = start;
  const fields = new URLSearchParams();
  if (size !== STANDARD_SIZE) fields.set('size', String(size));
  for (const side of SIDES) if (marks.includes(side)) fields.set(side, makePos(pointsOf(marks, side), size));
  if (turn !== 'x') fields.set('turn', turn);
  for (const side of SIDES) if (names[side]) fields.set(`${side}name`, names[side]);
  return [makePos(moves, size), ...(String(fields) ? [fields] : [])].join('&');
}

export function parseSize(text: string): number | undefined {
  const size = /^\s*\d{1,2}\s*$/.test(text) ? Number(text) : 0;
  return size >= MIN_SIZE && size <= MAX_SIZE ? size : undefined;
}

/** Also reads a whole address, ours or Gomocalc's. */
export function parseLink(text: string, names: GameRecord['names'] = {}, games = 1): Read {
  const pairs = [...new URLSearchParams(`moves=${text.slice(text.indexOf('#') + 1).replace(/^\s*\//, '')}`)];
  const fields = new Map(pairs.map(([name, value]) => [name.trim().toLowerCase(), value]));
  const field = (name: string) => fields.get(name) ?? '';

  const guessed = parsePos(['moves', ...SIDES].map(field).join(' '));
  const size = fields.has('size') ? parseSize(field('size')) : guessed.ok ? guessed.size : MAX_SIZE;
  if (!size) return refuse({ reason: 'bad-size', text: field('size') });
  const turn = SIDES.find((side) => side === (field('turn').trim().toLowerCase() || 'x'));
  if (!turn) return refuse({ reason: 'bad-setup', text: `turn=${field('turn')}` });

  const marks = Array<Side | undefined>(size * size).fill(undefined);
  for (const side of SIDES) {
    const parsed = parsePos(field(side), size);
    if (!parsed.ok) return refuse({ reason: 'bad-setup', text: parsed.text });
    for (const point of parsed.moves) {
      if (marks[point]) return refuse({ reason: 'bad-setup', text: makePoint(point, size) });
      marks[point] = side;
    }
  }

  const parsed = parsePos(field('moves'), size);
  if (!parsed.ok) return refuse(parsed);
  // One move more than the board holds is sure to contain the fault.
  const moves = parsed.moves.slice(0, size * size + 1).map((point) => ({ point, text: makePoint(point, size) }));
  const named = SIDES.flatMap((side) => (field(`${side}name`) ? [[side, field(`${side}name`)]] : []));
  const head = { start: { size, marks, turn }, names: { ...names, ...Object.fromEntries(named) } };
  return checkRecord(head, draftLine(moves), games);
}
