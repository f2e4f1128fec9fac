// SGF's brackets and semicolons, with no regard to what the properties mean. It does not recurse.

import type { Fault } from './record.ts';

export interface Node {
  readonly properties: Map<string, string[]>;
  readonly children: Node[];
}

export const MOST_NESTING = 1000;

const newNode = (): Node => ({ properties: new Map(), children: [] });

/** Old files spell names out, with the capitals as the name. Others have no capitals at all. */
const nameOf = (word: string) => word.replace(/[a-z]/g, '') || word.toUpperCase();

const unescaped = (value: string) =>
  value.replace(/\r\n?/g, '\n').replace(/\\([\s\S])/g, (_, character: string) => (character === '\n' ? '' : character));

function endOfValue(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== ']') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** The first node of each game. Text before, between and after the games is passed over. */
export function parseNodes(text: string): Node[] | Fault {
  const top = newNode();
  const open: Node[] = [];
  let node = top;
  let values: string[] | undefined;
  const token = /([A-Za-z]+)|\S/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found, word] = match;
    if (found === '(') {
      if (open.push(node) > MOST_NESTING) return { reason: 'too-deep' };
    } else if (open.length === 0) continue;
    else if (found === ')') node = open.pop() ?? top;
    else if (found === ';') {
      const child = newNode();
      node.children.push(child);
      node = child;
    } else if (word) {
      values = node.properties.get(nameOf(word)) ?? [];
      node.properties.set(nameOf(word), values);
      continue;
    } else if (found === '[' && values) {
      const end = endOfValue(text, token.lastIndex);
      if (end >= text.length) return { reason: 'cut-short' };
      values.push(unescaped(text.slice(token.lastIndex, end)));
      token.lastIndex = end + 1;
      continue;
    } else if (top.children.length > 0 && open.length === 1 && node === top) open.pop();
    else return { reason: 'bad-text', text: text.slice(match.index, match.index + 12) };
    values = undefined;
  }
  return open.length > 0 ? { reason: 'cut-short' } : top.children;
}

export const makeProperty = (name: string, ...values: readonly string[]): string =>
  values.length === 0 ? '' : name + values.map((value) => `[${value.replace(/[\]\\]/g, '\\$&')}]`).join('');
