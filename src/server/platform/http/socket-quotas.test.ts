import { expect, test } from 'vitest';
import { LIMITS } from '../limits/limits.ts';
import { SocketQuotas } from './socket-quotas.ts';

function quotasFor(max, maxPerAddress) {
  const quotas = new SocketQuotas(max, maxPerAddress);
  /** Gives those who had to leave, or undefined for a refusal. */
  return (name, address, playerId, isPlaying = false) => {
    const owner = { address, session: playerId && { playerId }, isPlaying };
    const evicted = quotas.evictionsFor(owner);
    for (const socket of evicted ?? []) quotas.delete(socket);
    if (evicted) quotas.add(name, owner);
    return evicted;
  };
}

test('a player takes the place of the oldest spectator under whichever limit is full, and of only one', () => {
  const enter = quotasFor(4, 2);
  for (const name of ['a1', 'b1', 'b2', 'c1']) enter(name, name[0]);
  expect(enter('d1', 'd')).toBe(undefined);
  expect(enter('ana', 'b', 'ana', true)).toEqual(['b1']);
  expect(enter('bob', 'd', 'bob', true)).toEqual(['a1']);
  expect(['p', 'q', 'r'].map((name) => enter(name, name, name, true))).toEqual([['b2'], ['c1'], undefined]);
});

test('an address that is full of players lets each have a few sockets, and no spectator', () => {
  const enter = quotasFor(100, 2);
  for (const name of ['p', 'q']) enter(name, 'school', name, true);
  expect(enter('lobby', 'school', 'ana')).toBe(undefined);
  expect([1, 2, 3, 4].map((tab) => enter(`ana${tab}`, 'school', 'ana', true))).toEqual([[], [], [], undefined]);
});

test('a player’s own idle tabs make way for their game', () => {
  const enter = quotasFor(100, 100);
  enter('stranger', 'home');
  for (let tab = 0; tab < LIMITS.socketsPerPlayer; tab++) enter(`tab${tab}`, 'home', 'ana');
  expect([enter('lobby', 'home', 'ana'), enter('game', 'home', 'ana', true)]).toEqual([undefined, ['tab0']]);
});
