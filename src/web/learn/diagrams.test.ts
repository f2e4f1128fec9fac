import { expect, test } from 'vitest';
import { gameOf } from '../../rules/games.fixture.ts';
import { winningLine } from '../../rules/outcome.ts';
import { DIAGRAM_SIZE, DIAGRAMS } from './diagrams.ts';

test.each([
  ['straight', 5, 1],
  ['diagonal', 5, DIAGRAM_SIZE - 1],
  ['six', 6, 1],
])('the %s diagram is a legal game that shows what its caption says', (name, length, step) => {
  const { moves, outcome } = gameOf(DIAGRAMS[name].pos, DIAGRAM_SIZE);
  const line = winningLine(moves, DIAGRAM_SIZE);
  expect(outcome).toEqual({ winner: DIAGRAMS[name].winner, reason: 'five' });
  expect(line).toEqual(Array.from({ length }, (_, index) => line[0] + index * step));
});
