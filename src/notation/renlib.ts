// RenLib's files: a `.lib` is a tree of moves, and a `.pos` is one line. Both are on 15 × 15, and state no rule.

import { opponent, type Point, pointAt, type Side, STANDARD_SIZE } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import type { Rule } from '../rules/ruleset.ts';
import { addComment, addMove, type DraftNode, refuse, validateDraft, validateLine, withoutEmpty } from './draft.ts';
import type { ReadResult } from './game-tree.ts';
import { makePoint } from './pos.ts';
import { MAX_NESTING, MAX_NODES } from './sgf-syntax.ts';

const MAGIC = '\xffRenLib\xff';
const HEADER_BYTES = 20;

const HAS_SIBLING = 0x80;
const HAS_NO_CHILD = 0x40;
const HAS_COMMENT = 0x20 | 0x08;
const HAS_MORE_FLAGS = 0x01;
/** In the low byte of the further flags. */
const HAS_LABEL = 0x01;
/** It parts a comment's title from its body. */
const TITLE_END = '\b';

export const isLib = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;

interface LibNode {
  /** 0 for the root or a pass. */
  readonly code: number;
  readonly flags: number;
  readonly comment: string;
  readonly label: string;
}

/** A stray last byte is passed over. Undefined stands for a node that the file's end cuts short. */
function* nodesIn(bytes: Uint8Array, decode: (bytes: Uint8Array) => string): Generator<LibNode | undefined> {
  let at = HEADER_BYTES;
  const readText = (): string | undefined => {
    const [from, end] = [at, bytes.indexOf(0, at)];
    at = end + 2 - (end % 2);
    return end < 0 ? undefined : decode(bytes.subarray(from, end));
  };
  while (at + 2 <= bytes.length) {
    const [code = 0, flags = 0, , moreFlags] = bytes.subarray(at, at + 4);
    const hasMoreFlags = (flags & HAS_MORE_FLAGS) !== 0;
    at += hasMoreFlags ? 4 : 2;
    const comment = flags & HAS_COMMENT ? readText() : '';
    const label = hasMoreFlags && comment !== undefined && (moreFlags ?? 0) & HAS_LABEL ? readText() : '';
    if (comment === undefined || label === undefined || at > bytes.length + 1) return yield undefined;
    yield { code, flags, label, comment: comment.replace(TITLE_END, '\n').replace(/\r\n?/g, '\n').trim() };
  }
}

interface Place {
  readonly parent: DraftNode;
  readonly side: Side;
  readonly followsPass: boolean;
}

export function parseLib(bytes: Uint8Array, decode: (bytes: Uint8Array) => string, rule: Rule | undefined): ReadResult {
  if (bytes.length < HEADER_BYTES) return refuse({ reason: 'cut-short' });
  const top: DraftNode = { next: [] };
  const forks: Place[] = [];
  let place: Place | undefined = { parent: top, side: 'x', followsPass: false };
  let count = 0;
  for (const node of nodesIn(bytes, decode)) {
    if (!node) return refuse({ reason: 'cut-short' });
    // The tree has closed, so this is no part of it.
    if (!place) return refuse({ reason: 'bad-tree' });
    if (++count > MAX_NODES) return refuse({ reason: 'too-many' });
    const { code, flags, comment, label } = node;
    if (flags & HAS_SIBLING && forks.push(place) > MAX_NESTING) return refuse({ reason: 'too-deep' });
    const { parent, side, followsPass }: Place = place;
    if (code !== 0) {
      const point = pointAt((code & 15) - 1, code >> 4, STANDARD_SIZE);
      const text = point === undefined ? `0x${code.toString(16)}` : makePoint(point, STANDARD_SIZE);
      // RenLib shows a node's label on its point, while the board is one move before it.
      if (label && point !== undefined) parent.labels = (parent.labels ?? new Map()).set(point, label);
      const move = addMove(parent, { text, point: point ?? 'off-board', side, followsPass });
      place = { parent: move, side: opponent(side), followsPass: false };
    } else if (count > 1) place = { parent, side: opponent(side), followsPass: true };
    addComment(place.parent, comment);
    if (flags & HAS_NO_CHILD) place = forks.pop();
  }
  const start = positionAfter([], STANDARD_SIZE, rule);
  return validateDraft({ start, names: {}, ...withoutEmpty({ comment: top.comment, labels: top.labels }) }, top);
}

/** It has no header, so a text may pass for one. */
export const mayBePos = (bytes: Uint8Array): boolean => bytes[0] === bytes.length - 1;

export const parseRenLibPos = (bytes: Uint8Array, rule: Rule | undefined): ReadResult =>
  validateLine(
    { start: positionAfter([], STANDARD_SIZE, rule), names: {} },
    Array.from(bytes.subarray(1), (code: Point) => [
      code % STANDARD_SIZE,
      Math.floor(code / STANDARD_SIZE),
      String(code),
    ]),
  );
