import {
  columnOf,
  MAX_SIZE,
  opponent,
  type Point,
  pointAt,
  rowOf,
  SIDES,
  type Side,
  STANDARD_SIZE,
} from '../rules/board.ts';
import { pointsOf } from '../rules/position.ts';
import { parseSize } from './link.ts';
import { columnName, makePoint } from './pos.ts';
import { type Branch, checkRecord, type Draft, type GameRecord, type Read, refuse } from './record.ts';
import { makeProperty, type Node, parseNodes } from './sgf-syntax.ts';

const LETTERS = { x: 'B', o: 'W' } as const;
const SETUP = [
  ['AE', undefined],
  ['AB', 'x'],
  ['AW', 'o'],
] as const;

export const isSgf = (text: string): boolean => /^\(|\(\s*;/.test(text);

const first = (node: Node, name: string) => node.properties.get(name)?.[0];
const moverOf = (node: Node) => SIDES.find((side) => node.properties.has(LETTERS[side]));

/** The column and the row. */
function coordinatesOf(value: string): [number, number] | undefined {
  const letters = value.replace(/\s/g, '').toLowerCase();
  return /^[a-z]{2}$/.test(letters) ? [letters.charCodeAt(0) - 97, letters.charCodeAt(1) - 97] : undefined;
}

/** One point, or a rectangle such as `aa:cc`. */
function pointsIn(value: string, size: number): Point[] | undefined {
  const [from = '', to = from] = value.split(':');
  const [a, b] = [coordinatesOf(from), coordinatesOf(to)];
  if (!a || !b || Math.max(...a, ...b) >= size) return undefined;
  const range = (axis: 0 | 1) =>
    Array.from({ length: Math.abs(a[axis] - b[axis]) + 1 }, (_, step) => Math.min(a[axis], b[axis]) + step);
  return range(1).flatMap((row) => range(0).map((column) => row * size + column));
}

/** Without `SZ`: the standard board, or else Go's, or else the largest. */
function guessSize(root: Node): number {
  let furthest = 0;
  for (let node: Node | undefined = root; node; node = node.children[0]) {
    for (const value of ['B', 'W', 'AB', 'AW'].flatMap((name) => node?.properties.get(name) ?? [])) {
      if (value !== 'tt') furthest = Math.max(furthest, ...(coordinatesOf(value.slice(-2)) ?? []));
    }
  }
  return [STANDARD_SIZE, 19].find((size) => furthest < size) ?? MAX_SIZE;
}

/** The moves from `root` on. Passes and nodes with no move are skipped, and their comments go to the move before. */
function draftsFrom(root: Node, size: number, top: Pick<Draft, 'next' | 'comment'>): void {
  const waiting = [{ node: root, parent: top }];
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    const { node } = item;
    let { parent } = item;
    const side = moverOf(node);
    const text = (side && first(node, LETTERS[side])?.trim()) || '';
    const isSetup = node !== root && SETUP.some(([name]) => node.properties.has(name));
    if (isSetup || (side && text !== '' && (text.toLowerCase() !== 'tt' || size > 19))) {
      const coordinates = coordinatesOf(text);
      const point = isSetup
        ? 'late-setup'
        : coordinates
          ? (pointAt(...coordinates, size) ?? 'off-board')
          : 'not-a-point';
      const draft: Draft = {
        text: typeof point === 'number' ? makePoint(point, size) : text,
        point,
        ...(side && { side }),
        next: [],
      };
      // Variations that begin with the same move are one up to where they part.
      const twin = parent.next.find((other) => other.point === point && other.side === side);
      if (!twin) parent.next.push(draft);
      parent = twin ?? draft;
    }
    const comment = first(node, 'C');
    if (comment) parent.comment = parent.comment ? `${parent.comment}\n${comment}` : comment;
    for (const child of [...node.children].reverse()) waiting.push({ node: child, parent });
  }
}

export function parseSgf(text: string): Read {
  const games = parseNodes(text.slice(Math.max(0, text.startsWith('(') ? 0 : text.search(/\(\s*;/))));
  if (!Array.isArray(games)) return refuse(games);
  const [root] = games;
  if (!root) return refuse({ reason: 'empty' });
  const stated = first(root, 'SZ');
  const [width = '', height = width] = stated?.split(':') ?? [];
  const size = stated === undefined ? guessSize(root) : Number(width) === Number(height) && parseSize(width);
  if (!size) return refuse({ reason: 'bad-size', text: stated ?? '' });

  // The set-up may be spread over the nodes before the first move or the first fork.
  const marks = Array<Side | undefined>(size * size).fill(undefined);
  const top: Pick<Draft, 'next' | 'comment'> = { next: [] };
  let player: string | undefined;
  for (
    let node: Node | undefined = root;
    node;
    node = moverOf(node) || node.children.length > 1 ? undefined : node.children[0]
  ) {
    for (const [name, side] of SETUP) {
      for (const value of new Set(node.properties.get(name))) {
        const points = value.trim() === '' ? [] : pointsIn(value, size);
        if (!points) return refuse({ reason: 'bad-setup', text: value });
        for (const point of points) marks[point] = side;
      }
      node.properties.delete(name);
    }
    player = first(node, 'PL')?.trim().toUpperCase() ?? player;
  }
  draftsFrom(root, size, top);

  const turn = top.next[0]?.side ?? (player === 'W' || player === '2' ? 'o' : 'x');
  const [x, o] = [first(root, 'PB'), first(root, 'PW')];
  const head = { start: { size, marks, turn }, names: { ...(x && { x }), ...(o && { o }) } };
  return checkRecord({ ...head, ...(top.comment && { comment: top.comment }) }, top.next, games.length);
}

export function makeSgf({ start: { size, marks, turn }, next, names, comment }: GameRecord): string {
  const at = (point: Point) => columnName(columnOf(point, size)) + columnName(rowOf(point, size));
  const optional = (name: string, value: string | undefined) => (value ? makeProperty(name, value) : '');
  const write = (branches: readonly Branch[], side: Side): string =>
    branches
      .map((branch) => {
        const move = `;${makeProperty(LETTERS[side], at(branch.point))}${optional('C', branch.comment)}`;
        const line = move + write(branch.next, opponent(side));
        return branches.length > 1 ? `\n(${line})` : line;
      })
      .join('');
  const root = [
    `FF[4]GM[4]CA[UTF-8]SZ[${size}]`,
    ...SIDES.map((side) => optional(`P${LETTERS[side]}`, names[side])),
    ...SIDES.map((side) => makeProperty(`A${LETTERS[side]}`, ...pointsOf(marks, side).map(at))),
    optional('PL', turn === 'o' || marks.some(Boolean) ? LETTERS[turn] : undefined),
    optional('C', comment),
  ];
  return `(;${root.join('')}${write(next, turn)})\n`;
}
