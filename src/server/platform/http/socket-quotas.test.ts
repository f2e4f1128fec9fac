import { expect, test } from 'vitest';
import { LIMITS } from '../limits/limits.ts';
import { Places } from './socket-quotas.ts';

function placesFor(most, mostPerAddress) {
  const places = new Places(most, mostPerAddress);
  /** Gives those who had to leave, or undefined for a refusal. */
  return (name, address, playerId, isPlaying = false) => {
    const applicant = { address, session: playerId && { playerId }, isPlaying };
    const leaving = places.makeRoom(applicant);
    for (const member of leaving ?? []) places.delete(member);
    if (leaving) places.add(name, applicant);
    return leaving;
  };
}

test('a player takes the place of the oldest onlooker under whichever limit is full, and of only one', () => {
  const enter = placesFor(4, 2);
  for (const name of ['a1', 'b1', 'b2', 'c1']) enter(name, name[0]);
  expect(enter('d1', 'd')).toBe(undefined);
  expect(enter('ana', 'b', 'ana', true)).toEqual(['b1']);
  expect(enter('bob', 'd', 'bob', true)).toEqual(['a1']);
  expect(['p', 'q', 'r'].map((name) => enter(name, name, name, true))).toEqual([['b2'], ['c1'], undefined]);
});

test('an address that is full of players lets each have a few sockets, and no onlooker', () => {
  const enter = placesFor(100, 2);
  for (const name of ['p', 'q']) enter(name, 'school', name, true);
  expect(enter('lobby', 'school', 'ana')).toBe(undefined);
  expect([1, 2, 3, 4].map((tab) => enter(`ana${tab}`, 'school', 'ana', true))).toEqual([[], [], [], undefined]);
});

test('a player’s own idle tabs make way for their game', () => {
  const enter = placesFor(100, 100);
  enter('stranger', 'home');
  for (let tab = 0; tab < LIMITS.socketsPerPlayer; tab++) enter(`tab${tab}`, 'home', 'ana');
  expect([enter('lobby', 'home', 'ana'), enter('game', 'home', 'ana', true)]).toEqual([undefined, ['tab0']]);
});
