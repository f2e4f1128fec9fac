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
import type { Rule } from '../rules/ruleset.ts';
import { addComment, addMove, type DraftNode, refuse, validateDraft, validateRenju, withoutEmpty } from './draft.ts';
import { type Annotations, type Branch, type GameTree, isRenju, type ReadResult } from './game-tree.ts';
import { columnName, makePoint } from './pos.ts';
import { MAX_NODES, makeProperty, type Node, parseNodes, valuesOf } from './sgf-syntax.ts';
import { parseChoices, parseSize } from './url-reader.ts';

const LETTERS = { x: 'B', o: 'W' } as const;
const SETUP = [
  ['AE', undefined],
  ['AB', 'x'],
  ['AW', 'o'],
] as const;

export const isSgf = (text: string): boolean => /^\(|\(\s*;/.test(text);

const first = (node: Node, name: string) => valuesOf(node, name)[0];
const moverOf = (node: Node) => SIDES.find((side) => first(node, LETTERS[side]) !== undefined);
const isSetup = (node: Node) => SETUP.some(([name]) => first(node, name) !== undefined);

/** The column and the row. */
function coordinatesOf(value: string): [number, number] | undefined {
  const letters = value.replace(/\s/g, '').toLowerCase();
  return /^[a-z]{2}$/.test(letters) ? [letters.charCodeAt(0) - 97, letters.charCodeAt(1) - 97] : undefined;
}

/** One point, or a rectangle such as `aa:cc`. */
function pointsIn(value: string, size: number): Point[] | undefined {
  const [from = '', to = from] = value.split(':', 2);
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
    for (const name of ['B', 'W', 'AB', 'AW']) {
      for (const value of new Set(valuesOf(node, name))) {
        if (value !== 'tt') furthest = Math.max(furthest, ...(coordinatesOf(value.slice(-2)) ?? []));
      }
    }
  }
  return [STANDARD_SIZE, 19].find((size) => furthest < size) ?? MAX_SIZE;
}

function annotate(fork: DraftNode, node: Node, size: number): void {
  addComment(fork, first(node, 'C'));
  for (const label of valuesOf(node, 'LB')) {
    const coordinates = coordinatesOf(label.slice(0, 2));
    const point = coordinates && pointAt(...coordinates, size);
    if (point !== undefined && label[3]) fork.labels = (fork.labels ?? new Map()).set(point, label.slice(3));
  }
}

/**
 * The moves from `root` on. Passes and nodes with no move are skipped, and their annotations go to the move before.
 * `opening` are the nodes whose set-up is the game's start.
 */
function draftsFrom(root: Node, size: number, opening: ReadonlySet<Node>): DraftNode {
  const top: DraftNode = { next: [] };
  const stack = [{ node: root, parent: top, followsPass: false }];
  for (let item = stack.pop(); item; item = stack.pop()) {
    let { node, parent, followsPass } = item;
    const side = moverOf(node);
    const text = (side && first(node, LETTERS[side])?.trim()) || '';
    const isLate = isSetup(node) && !opening.has(node);
    if (isLate || (text !== '' && (text.toLowerCase() !== 'tt' || size > 19))) {
      const coordinates = coordinatesOf(text);
      const point = isLate
        ? 'late-setup'
        : coordinates
          ? (pointAt(...coordinates, size) ?? 'off-board')
          : 'not-a-point';
      const name = typeof point === 'number' ? makePoint(point, size) : text;
      parent = addMove(parent, { text: name, point, side, followsPass });
      followsPass = false;
    } else if (side) followsPass = true;
    annotate(parent, node, size);
    if (node.children.length === 0 && parent.next.length === 0) parent.isEnd = true;
    for (const child of [...node.children].reverse()) stack.push({ node: child, parent, followsPass });
  }
  return top;
}

/** The nodes that hold the start: up to the first move, or to a fork whose first variation is not itself a set-up. */
function openingOf(root: Node): Set<Node> {
  const opening = new Set([root]);
  for (const node of opening) {
    const [child, ...others] = node.children;
    if (!child || moverOf(node) || (others.length > 0 && !isSetup(child))) break;
    opening.add(child);
    // The other variations do not start from that set-up, so they count as having one of their own.
    for (const other of others) other.properties.push('AE', '');
  }
  return opening;
}

const FREESTYLE = /^(0|free[ -]?style)$/i;
const EXACT = /^(1|standard|exact)$/i;

/** Reads the game with which `text` begins. `fallback` is for one that states no rule. */
export function parseSgf(text: string, fallback: Rule = 'freestyle', maxNodes = MAX_NODES): ReadResult {
  const parsed = parseNodes(text, maxNodes);
  if ('reason' in parsed) return refuse(parsed);
  const { root } = parsed;
  if (!root) return refuse({ reason: 'empty' });
  const stated = first(root, 'SZ');
  const [width = '', height = width] = stated?.split(':', 2) ?? [];
  const size = stated === undefined ? guessSize(root) : Number(width) === Number(height) && parseSize(width);
  if (!size) return refuse({ reason: 'bad-size', text: stated ?? '' });

  const marks = Array<Side | undefined>(size * size).fill(undefined);
  const opening = openingOf(root);
  let player: string | undefined;
  for (const node of opening) {
    for (const [name, side] of SETUP) {
      for (const value of new Set(valuesOf(node, name))) {
        const points = value.trim() === '' ? [] : pointsIn(value, size);
        if (!points) return refuse({ reason: 'bad-setup', text: value });
        for (const point of points) marks[point] = side;
      }
    }
    player = first(node, 'PL') || player;
  }
  const top = draftsFrom(root, size, opening);

  const isOToMove = player ? /[W2]/i.test(player) : pointsOf(marks, 'x').length === pointsOf(marks, 'o').length + 1;
  const turn = top.next[0]?.side ?? (isOToMove ? 'o' : 'x');
  const [x, o, event, round, date, result] = ['PB', 'PW', 'EV', 'RO', 'DT', 'RE'].map((name) => first(root, name));
  const given = first(root, 'RU')?.trim() ?? '';
  const rule = EXACT.test(given) ? 'exact' : FREESTYLE.test(given) ? 'freestyle' : fallback;
  const details = withoutEmpty({
    ...{ event, round, date, result, comment: top.comment, labels: top.labels },
    ruleName: (rule !== 'exact' || isRenju(given)) && given,
    choices: parseChoices(first(root, 'SWAP')),
  });
  const head = { start: { size, marks, turn, rule }, names: withoutEmpty({ x, o }), ...details };
  return (isRenju(given) ? validateRenju : validateDraft)(head, top);
}

export function makeSgf(tree: GameTree): string {
  const { size, marks, turn, rule } = tree.start;
  const at = (point: Point) => columnName(columnOf(point, size)) + columnName(rowOf(point, size));
  const optional = (name: string, value: string | undefined) => makeProperty(name, value ? [value] : []);
  const annotations = ({ comment, labels }: Annotations) =>
    optional('C', comment) +
    makeProperty(
      'LB',
      [...(labels ?? [])].map(([point, text]) => `${at(point)}:${text}`),
    );
  const write = (branches: readonly Branch[], side: Side): string => {
    const lines = branches.map(
      (branch) => `;${LETTERS[side]}[${at(branch.point)}]${annotations(branch)}${write(branch.next, opponent(side))}`,
    );
    if (branches[0]?.isVariation) lines.unshift(';');
    return lines.map((line) => (lines.length > 1 ? `\n(${line})` : line)).join('');
  };
  const root = [
    `FF[4]GM[4]CA[UTF-8]SZ[${size}]`,
    optional('RU', tree.ruleName ?? (rule === 'exact' ? '1' : undefined)),
    optional('SWAP', tree.choices?.join('-')),
    ...SIDES.map((side) => optional(`P${LETTERS[side]}`, tree.names[side])),
    optional('EV', tree.event),
    optional('RO', tree.round),
    optional('DT', tree.date),
    optional('RE', tree.result),
    ...SIDES.map((side) => makeProperty(`A${LETTERS[side]}`, pointsOf(marks, side).map(at))),
    optional('PL', turn === 'o' || marks.some(Boolean) ? LETTERS[turn] : undefined),
    annotations(tree),
  ];
  return `(;${root.join('')}${write(tree.next, turn)})\n`;
}
