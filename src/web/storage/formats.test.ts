import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crowdedGames, gameOf, gamesWithLongLines } from '../../rules/games.fixture.ts';
import { COMPUTER_GAME, FINISHED_GAME, FRIEND_GAME, ONLINE, SETTINGS } from './formats.ts';

const ID = '00112233445566ff';
const WON = 'h8a1i8a2j8a3k8a4l8';
const won = { size: 15, moves: WON, clock: null, drawOffer: null, outcome: { winner: 'x', reason: 'five' } };
const clock = { control: { initialMs: 180000, incrementMs: 2000 }, spent: [0, 1500], elapsed: 320, since: null };
const timed = { size: 15, moves: 'h8i9', clock, drawOffer: 'x', outcome: null };
const friend = { id: ID, firstPlayer: 'o', score: [1.5, 0.5] };
const computer = { id: ID, side: 'x', level: 'expert', seed: ID, build: ID, practice: false };

// Data as version 1 stores it. These rows stay for good: what people have stored must go on opening.
test.each([
  [FRIEND_GAME, { ...friend, game: timed }],
  [COMPUTER_GAME, { ...computer, game: won }],
  [FINISHED_GAME, { ...friend, kind: 'friend', endedAt: 1798156800000, game: won }],
  [FINISHED_GAME, { ...computer, kind: 'computer', endedAt: 1798156800000, game: won }],
])('version 1 of a game opens whole (%#)', (format, data) => {
  expect(format.decode(data, 1)).toEqual({
    ...data,
    game: { ...gameOf(data.game.moves), ...data.game, moves: gameOf(data.game.moves).moves },
  });
});

test('version 1 of what is remembered of online play opens whole', () => {
  expect(ONLINE.decode({ hasSession: true, sentSeeds: [ID] }, 1)).toEqual({
    hasSession: true,
    player: null,
    wins: { [ID]: { accountId: null, state: 'counted' } },
  });
});

test('version 2 of it opens whole', () => {
  const player = {
    id: 'a',
    name: 'Ana',
    guest: false,
    points: 10,
    best: { level: 'easy', moves: 9 },
    recoveryCodeUnconfirmed: true,
  };
  const data = { hasSession: true, player, wins: { [ID]: { accountId: 'a', state: 'waiting' } } };
  expect(ONLINE.decode(data, 2)).toEqual(data);
});

test('version 1 of the settings opens whole', () => {
  const data = { language: 'ht', theme: null, scheme: 'dark', sound: false, coordinates: true, tapTwice: true };
  expect(SETTINGS.decode(data, 1)).toEqual(data);
});

test.each([
  ['a repeated point', { ...timed, moves: 'h8h8' }],
  ['text that is no game', { ...timed, moves: 'aaa' }],
  ['a move after five', { ...won, moves: `${WON}a5` }],
  ['five with no outcome', { ...won, outcome: null }],
  ['the wrong winner', { ...won, outcome: { winner: 'o', reason: 'five' } }],
  ['a five that is not there', { ...won, moves: 'h8' }],
  ['a clock of another game', { ...timed, moves: 'h8' }],
  ['a choice with no Swap2', { ...timed, clock: null, choices: ['x'] }],
  ['a huge board', { ...timed, size: 100000 }],
])('%s is refused', (_, game) => expect(() => FRIEND_GAME.decode({ ...friend, game }, 1)).toThrow());

test('any game reads back as it was written', () => {
  fc.assert(
    fc.property(fc.oneof(crowdedGames(), gamesWithLongLines()), (game) => {
      const value = { ...computer, game };
      expect(COMPUTER_GAME.decode(JSON.parse(JSON.stringify(COMPUTER_GAME.encode(value))), 1)).toEqual(value);
    }),
  );
});
