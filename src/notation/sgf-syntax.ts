// SGF's syntax, with no regard to what the properties mean. The parser is iterative, so deep nesting cannot overflow
// the stack.

import type { ReadError } from './game-tree.ts';

export interface Node {
  /** Alternating names and values, which take a fraction of the memory of a map of lists. */
  readonly properties: string[];
  readonly children: Node[];
}

export const MAX_NESTING = 1000;
export const MAX_NODES = 100_000;
/** The limit on property values is this many times the limit on nodes. */
export const VALUES_PER_NODE = 5;

export const valuesOf = ({ properties }: Node, name: string): string[] =>
  properties.filter((_, at) => at % 2 === 1 && properties[at - 1] === name);

/** Old files spell names out, with the capitals as the name. Others have no capitals at all. */
const nameOf = (word: string) => word.replace(/[a-z]/g, '') || word.toUpperCase();

/**
 * Replaces in chunks, since millions of matches at once take hundreds of megabytes. No chunk splits an escape or a
 * CRLF.
 */
const replaceInChunks = (value: string, change: (piece: string) => string) =>
  value.replace(/(?:\\?\r\n|\\?.){1,9999}/gs, change);

const unescaped = (value: string) =>
  replaceInChunks(value, (piece) => piece.replace(/\r\n?/g, '\n').replace(/\\(?:\n|(.))/gs, '$1'));

const escaped = (value: string) => replaceInChunks(value, (piece) => piece.replace(/[\]\\]/g, '\\$&'));

function endOfValue(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== ']') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/**
 * In Chinese and Japanese encodings a character's second byte may be that of `]` or `\`. So text in a wrong encoding
 * may have lost a closing bracket, and the next move with it, or gained one. Each repair leaves a U+FFFD.
 * With a million repairs, `split` and `join` take less memory than `replace`.
 */
export const repairBrackets = (text: string): string =>
  text
    .split(/[^\s -~]\](?!\s*(?:[;()[]|\w+\s*\[|$))/)
    .join('\uFFFD')
    .split(/[^\s -~](?:\\\])?(?=[\s;()]*[A-Z]{1,2}\[(?![^\]]{0,99}\\\])|[\s)]+$)/)
    .join('\uFFFD]');

/** Where each game of a collection begins. Text around the games is passed over. */
export function gameStarts(text: string): number[] {
  const starts: number[] = [];
  // Some files have properties before their first node.
  const start = /\(\s*;|^\(\s*\w+\s*\[/g;
  for (let match = start.exec(text); match; match = start.exec(text)) {
    starts.push(match.index);
    let at = match.index + 1;
    for (let depth = 1; depth > 0 && at < text.length; at++) {
      if (text[at] === '[') at = endOfValue(text, at + 1);
      else if (text[at] === '(') depth++;
      else if (text[at] === ')') depth--;
    }
    start.lastIndex = at;
  }
  return starts;
}

/** The first node of the game with which `text` begins. */
export function parseNodes(text: string, maxNodes: number): { root: Node | undefined } | ReadError {
  const top: Node = { properties: [], children: [] };
  const open: Node[] = [];
  let node = top;
  let name: string | undefined;
  let nodes = 0;
  let values = 0;
  const token = /([A-Za-z\d]+)|\S/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found, word] = match;
    if (found === '(') {
      if (open.push(node) > MAX_NESTING) return { reason: 'too-deep' };
    } else if (found === ')') {
      node = open.pop() ?? top;
      if (open.length === 0) return { root: top.children[0] };
    } else if (found === ';') {
      if (++nodes > maxNodes) return { reason: 'too-many' };
      const child = { properties: [], children: [] };
      node.children.push(child);
      node = child;
    } else if (word) {
      name = nameOf(word);
      continue;
    } else if (found === '[' && name) {
      const end = endOfValue(text, token.lastIndex);
      if (end >= text.length) return { reason: 'cut-short' };
      if (++values > VALUES_PER_NODE * maxNodes) return { reason: 'too-many' };
      node.properties.push(name, unescaped(text.slice(token.lastIndex, end)));
      token.lastIndex = end + 1;
      continue;
    } else return { reason: 'bad-text', text: text.slice(match.index, match.index + 12) };
    name = undefined;
  }
  return { reason: 'cut-short' };
}

export const makeProperty = (name: string, values: readonly string[]): string =>
  values.length === 0 ? '' : name + values.map((value) => `[${escaped(value)}]`).join('');
