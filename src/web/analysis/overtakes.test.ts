import { expect, test } from 'vitest';
import { overtakes } from './overtakes.ts';

const WON = { score: 29_991, depth: 3 };
const at = (depth) => ({ score: 40, depth });
const earlier = { nodes: 1000, candidates: [at(13), at(12)] };

test.each([
  ['fewer nodes', 999, [at(14), at(14)], false, false],
  ['as many nodes, on one thread', 1000, [at(13), at(11)], false, true],
  ['more nodes but less depth, while it thinks on', 2000, [at(14), at(11)], true, false],
  ['more nodes and the same depth', 2000, [at(12), at(12)], true, true],
  ['a win that was found at little depth', 2000, [WON, at(12)], true, true],
])('a later search with %s', (_, nodes, candidates, isThinkingOn, expected) => {
  expect(overtakes({ nodes, candidates }, earlier, isThinkingOn)).toBe(expected);
});
