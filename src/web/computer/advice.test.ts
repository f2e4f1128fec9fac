import { expect, test } from 'vitest';
import { gameOf } from '../../rules/games.fixture.ts';
import { guideFor, isLosingStreak } from './advice.ts';

test.each([
  ['a four that was not blocked', 'h8g8i8a1j8a3k8a5l8', 'fours'],
  ['an open three along a row', 'h8a1i8a3j8a5k8a7l8', 'open-three'],
  ['an open three along a diagonal', 'h8a1i9a3j10a5k11a7l12', 'looking'],
  ['two open threes', 'h8a1i8a3j9a5j10a7j8g8j11j12j7', 'double-threats'],
])('a loss to %s leads to its guide', (_, pos, guide) => expect(guideFor(gameOf(pos), 'o')).toBe(guide));

test('three losses in a row to the computer are a streak, whatever was played on one screen in between', () => {
  const won = { kind: 'computer', level: 'kok', side: 'x', game: gameOf('h8a1i8a3j8a5k8a7l8') };
  const lost = { ...won, side: 'o' };
  expect(isLosingStreak([lost, { ...won, kind: 'friend' }, lost, lost, won], lost)).toBe(true);
  expect(isLosingStreak([lost, lost, won, lost], lost)).toBe(false);
  expect(isLosingStreak([lost, lost], lost)).toBe(false);
  expect(isLosingStreak([{ ...lost, accountId: 'bob' }, lost, lost], lost, 'bob')).toBe(false);
});
