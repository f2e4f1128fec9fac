import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkLoss } from '../../tools/solver/checker.ts';
import { losesIn, WITHIN_PLIES } from '../../tools/solver/loses-in.ts';
import { strategyOf } from '../../tools/solver/strategy.ts';
import { positionOf } from '../notation/puzzle.ts';
import { crowdedGames, movesOf } from '../rules/games.fixture.ts';
import { playOn, positionAfter } from '../rules/position.ts';
import { threatsOf } from '../rules/threats.ts';
import { loadEngine } from './installed.ts';
import { tryToRefute } from './refutation.ts';
import { isGoodRetry } from './retry.ts';
import { review } from './review.ts';

const engine = await loadEngine();
const steps = (moves, size = 15) => [...review(engine, positionAfter([], size), moves)];
const turningPointsOf = (pos) => steps(movesOf(pos)).at(-1).turningPoints;
const point = (text) => movesOf(text)[0];

test('it fills in one position at a time, and ends on the loser’s chance of 0', () => {
  const all = steps(movesOf('h8a1i8a2j8a3k8a4l8'));
  expect(all.map(({ evaluations }) => evaluations.filter(Boolean).length)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10]);
  expect(all.at(-1).evaluations.at(-1).chance).toBe(0);
  expect(all.at(-1).evaluations[0].chance).toBeGreaterThan(0.5);
});

test('an open three that was left is named by its ends, with a point that blocks it', () => {
  const turn = turningPointsOf('h8h9i9g9j10f9').find(({ ply }) => ply === 5);
  expect(turn).toMatchObject({ kind: 'left-three', side: 'o', from: point('h8'), to: point('j10') });
  expect(movesOf('g7k11')).toContain(turn.better);
});

test('a four that was left, a five that was missed, and a win that was let go', () => {
  expect(turningPointsOf('h8g8i8i9j8j7k8a3b15')).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ ply: 7, kind: 'left-four', better: point('l8') }),
      expect.objectContaining({ ply: 8, kind: 'missed-five', better: point('l8') }),
    ]),
  );
  expect(turningPointsOf('h8h9i8g9j8i7o15')).toContainEqual(
    expect.objectContaining({ ply: 6, kind: 'missed-win', moves: 2 }),
  );
});

test.each([
  ['won', 'h8g8i8g9j8a1k8a3l8'],
  ['not won', 'h8g8i8g9j8i9k8a3b15'],
])('the block of a four is not recommended where it loses too, in a game that was then %s', (_, pos) => {
  const { turningPoints, tooLate } = steps(movesOf(pos)).at(-1);
  expect(tooLate).toMatchObject({ ply: 7, kind: 'left-four' });
  expect(turningPoints.map(({ ply }) => ply)).not.toContain(7);
});

test('nobody is blamed for an open four, which nothing blocks', () => {
  expect(turningPointsOf('h8a1i8c1j8o1k8o15l8').map(({ ply }) => ply)).not.toContain(7);
});

describe('a game won on the board', () => {
  const TWO_THREES = 'h9g8i9f9h7h8i8e8j9g6k9g9l9';
  const LOST_EARLY = 'i8h7h9h6j8h5h4i7j7j9k6g10l5';
  const SAME_THREE = 'h8i9j8i8i7h9j9j7g10g9j6k6l5j5k9f9e9k5e10k4k7k3k2h7i6f10l9i4m9n9l8i5n10';
  const GAMES = [TWO_THREES, LOST_EARLY, SAME_THREE];
  const reviews = Object.fromEntries(GAMES.map((pos) => [pos, steps(movesOf(pos)).at(-1)]));
  const at = (pos, ply) => positionAfter(movesOf(pos).slice(0, ply), 15);
  const retry = (pos, ply, turn, move) =>
    isGoodRetry(turn, reviews[pos].evaluations[ply], move, tryToRefute(engine, at(pos, ply), move));

  test.each(GAMES)('gives its loser one last chance, and recommends no move that loses: %s', (pos) => {
    const { turningPoints } = reviews[pos];
    expect(turningPoints.filter(({ isLastChance }) => isLastChance)).toMatchObject([{ side: 'o' }]);
    for (const { ply, better } of turningPoints)
      expect(losesIn(engine, at(pos, ply), better, 400_000)).toBeGreaterThan(WITHIN_PLIES);
  });

  test('names the two open threes that it was lost to, though the loser never had a good chance', () => {
    expect(reviews[TWO_THREES].tooLate).toMatchObject({
      ply: 7,
      kind: 'allowed-double',
      made: 'double-three',
      at: point('j9'),
    });
  });

  test('says where every move lost, which the rules confirm, and has its last chance before that', () => {
    const { turningPoints, tooLate } = reviews[LOST_EARLY];
    expect(tooLate).toMatchObject({ ply: 9, kind: 'left-three', isProved: true });
    expect(checkLoss(at(LOST_EARLY, 9), strategyOf(engine))).toBe(true);
    expect(Math.max(...turningPoints.map(({ ply }) => ply))).toBeLessThan(7);
  });

  test('a retry is not praised for a move that loses, however bad the position was', () => {
    expect(tryToRefute(engine, at(LOST_EARLY, 7), point('k4'))).toMatchObject({ decidedIn: 13 });
    expect(retry(LOST_EARLY, 7, { kind: 'allowed-win' }, point('k4'))).toBe(false);
  });

  test('a retry is praised for a move that holds, even if the card names another', () => {
    const [{ ply, kind, better }] = reviews[LOST_EARLY].turningPoints;
    expect([better, point('a1')].map((move) => retry(LOST_EARLY, ply, { kind }, move))).toEqual([true, false]);
  });

  test('speaks once of a three that was left five times', () => {
    const { turningPoints, tooLate } = reviews[SAME_THREE];
    expect([...turningPoints, tooLate].filter((card) => card?.kind === 'left-three')).toMatchObject([{ ply: 17 }]);
  });
});

test('a five that is missed again and again has one card, and only a five mends it', () => {
  const moves = movesOf('h8g8i8a1j8c1k8e1b15a3d15c3f15');
  const { turningPoints, evaluations } = steps(moves).at(-1);
  const missed = turningPoints.filter(({ kind }) => kind === 'missed-five');
  expect(missed).toHaveLength(1);
  const [{ ply, kind }] = missed;
  const before = positionAfter(moves.slice(0, ply), 15);
  const isGood = (move) => isGoodRetry({ kind }, evaluations[ply], move, tryToRefute(engine, before, move));
  expect(movesOf('l8m8').map(isGood)).toEqual([true, false]);
});

test('a set-up that was lost from its start says so, and recommends nothing', () => {
  const { turningPoints, tooLate } = [...review(engine, positionOf('g8h8i8j8', 'a1c1e1', 15), movesOf('f8k8'))].at(-1);
  expect([turningPoints, tooLate]).toMatchObject([[], { ply: 0, side: 'o', isProved: true }]);
});

test('a game with no moves has no turning point', () => expect(turningPointsOf('')).toEqual([]));

test('in any game, the better move is free, is not the one played and does not lose, and a block does block', () => {
  fc.assert(
    fc.property(crowdedGames(fc.constant(7)), (game) => {
      const moves = game.moves.slice(0, 14);
      for (const { ply, kind, better, from, to } of steps(moves, 7).at(-1).turningPoints) {
        expect(moves.slice(0, ply + 1)).not.toContain(better);
        const before = positionAfter(moves.slice(0, ply), 7);
        expect(losesIn(engine, before, better, 20_000)).toBeGreaterThan(WITHIN_PLIES);
        if (!kind.startsWith('left')) continue;
        const stands = ({ marks }) =>
          threatsOf({ marks, size: 7 }, marks[from]).some(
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
