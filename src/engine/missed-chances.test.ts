import { expect, test } from 'vitest';
import { finishGame, levelPlayer } from '../../tools/games/play.ts';
import { checkWin } from '../../tools/solver/checker.ts';
import { strategyOf } from '../../tools/solver/strategy.ts';
import { makePos } from '../notation/pos.ts';
import { movesOf } from '../rules/games.fixture.ts';
import { playOn } from '../rules/position.ts';
import { loadEngine } from './installed.ts';
import { findMissedChances } from './missed-chances.ts';
import { solve } from './solver.ts';

const engine = await loadEngine();
const markCount = ({ marks }) => marks.filter(Boolean).length;
const chancesOf = (pos, side) =>
  findMissedChances(engine, movesOf(pos), 15, side).map(({ position, moves, answers }) => [
    markCount(position),
    moves,
    makePos(answers, 15),
  ]);

test('an open three that was left becomes a defence, and a clean win gives nothing', () => {
  const game = 'h8a1i8a3j8a5k8a7l8';
  expect(chancesOf(game, 'o')).toEqual([[5, 0, 'g8k8']]);
  expect(chancesOf(game, 'x')).toEqual([]);
});

test('a defence that saves the game is preferred, and has no answer that loses', () => {
  let saved = 0;
  for (let seed = 0; seed < 8; seed++) {
    const weak = levelPlayer(engine, 'tipoul', seed);
    const defence = findMissedChances(engine, finishGame({ x: weak, o: weak }).moves, 15, 'x').find(
      ({ moves }) => !moves,
    );
    const lost = defence?.answers.map(
      (point) => !!solve(engine, playOn(defence.position, [point]), { maxNodes: 100_000 }),
    );
    expect(new Set(lost).size).toBeLessThanOrEqual(1);
    if (lost?.[0] === false) saved++;
  }
  expect(saved).toBeGreaterThan(1);
});

test('a five that was missed becomes a win in one', () =>
  expect(chancesOf('h8g8i8a3j8a5k8a7o1l8', 'x')).toEqual([[8, 1, 'l8']]));

test('in weak games, each win passes the plain checker, and each move that was played for a defence loses', () => {
  const kinds = new Set();
  for (let seed = 0; seed < 12; seed++) {
    const weak = levelPlayer(engine, 'tipoul', seed);
    const game = finishGame({ x: weak, o: weak });
    for (const { position, moves, answers } of findMissedChances(engine, game.moves, 15, 'o')) {
      const played = game.moves[markCount(position)];
      expect([position.turn, answers.includes(played)]).toEqual(['o', false]);
      const [from, plies] = moves > 0 ? [position, 2 * moves - 1] : [playOn(position, [played]), 7];
      expect(checkWin(from, strategyOf(engine), plies)).toBe(true);
      kinds.add(moves > 0);
    }
  }
  expect(kinds.size).toBe(2);
});
