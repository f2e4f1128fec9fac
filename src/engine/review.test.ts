import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crowdedGames, movesOf } from '../rules/games.fixture.ts';
import { playOn, positionAfter } from '../rules/position.ts';
import { threatsOf } from '../rules/threats.ts';
import { loadEngine } from './installed.ts';
import { review } from './review.ts';

const engine = await loadEngine();
const steps = (moves, size = 15) => [...review(engine, positionAfter([], size), moves)];
const turnsOf = (pos) => steps(movesOf(pos)).at(-1).turns;
const point = (text) => movesOf(text)[0];

test('it fills in one position at a time, and ends on the loser’s chance of 0', () => {
  const all = steps(movesOf('h8a1i8a2j8a3k8a4l8'));
  expect(all.map(({ ratings }) => ratings.filter(Boolean).length)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10]);
  expect(all.at(-1).ratings.at(-1).chance).toBe(0);
  expect(all.at(-1).ratings[0].chance).toBeGreaterThan(0.5);
});

test('an open three that was left is named by its ends, with a point that blocks it', () => {
  const turn = turnsOf('h8h9i9g9j10f9').find(({ ply }) => ply === 5);
  expect(turn).toMatchObject({ kind: 'left-three', side: 'o', from: point('h8'), to: point('j10') });
  expect(movesOf('g7k11')).toContain(turn.better);
});

test('a four that was left, a five that was missed, and a win that was let go', () => {
  expect(turnsOf('h8g8i8g9j8a1k8a3b15')).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ ply: 7, kind: 'left-four', better: point('l8') }),
      expect.objectContaining({ ply: 8, kind: 'missed-five', better: point('l8') }),
    ]),
  );
  expect(turnsOf('h8h9i8g9j8i7o15')).toContainEqual(expect.objectContaining({ ply: 6, kind: 'missed-win', moves: 2 }));
});

test('nobody is blamed for an open four, which nothing blocks', () => {
  expect(turnsOf('h8a1i8c1j8o1k8o15l8').map(({ ply }) => ply)).not.toContain(7);
});

test('a game with no moves has no turning point', () => expect(turnsOf('')).toEqual([]));

test('in any game, the better move is free and is not the one played, and a block does block', () => {
  fc.assert(
    fc.property(crowdedGames(fc.constant(7)), (game) => {
      const moves = game.moves.slice(0, 14);
      for (const { ply, kind, better, from, to } of steps(moves, 7).at(-1).turns) {
        expect(moves.slice(0, ply + 1)).not.toContain(better);
        if (!kind.startsWith('left')) continue;
        const before = positionAfter(moves.slice(0, ply), 7);
        const stands = ({ marks }) =>
          threatsOf(marks, 7, marks[from]).some(
            (threat) =>
              threat.marks[0] === from &&
              threat.marks.at(-1) === to &&
              (threat.kind === 'three') === (kind === 'left-three'),
          );
        expect([stands(playOn(before, [moves[ply]])), stands(playOn(before, [better]))]).toEqual([true, false]);
      }
    }),
    { numRuns: 12 },
  );
});
