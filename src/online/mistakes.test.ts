import { expect, test } from 'vitest';
import { playOut } from '../rules/game.ts';
import { movesOf } from '../rules/games.fixture.ts';
import { mistakesIn } from './mistakes.ts';

test.each([
  ['h8a1i9a3j10a5k11a7l12', 'o', ['diagonal-three']],
  ['h8a1i9a3j10a5k11a7l12', 'x', []],
  ['h8a1i8a3j8a5k8g8l8', 'o', ['straight-three']],
  ['h8a1i8a3j8g8k8l8', 'o', []],
  ['h8a1i8a3j8g8k8a5l8', 'o', ['unblocked-four']],
  ['h8a1i8a3j8g8k8a5b2', 'x', ['missed-five']],
  ['h8a1i8a3j8a5b2', 'x', ['missed-open-four']],
  ['h8a1i8a3j9a5j10a7j8g8j11j12j7', 'o', ['double-threat']],
  // A four may come before the answer to a three.
  ['a1h8b1i8c1j8d1e1g8', 'x', []],
])('in %s, %s makes %j', (pos, side, mistakes) =>
  expect(mistakesIn(playOut(movesOf(pos)).game, side)).toEqual(mistakes),
);
