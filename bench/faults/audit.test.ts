import { expect, test } from 'vitest';
import { makePoint } from '../../src/notation/pos.ts';
import { afterPeriod } from '../../src/online/glicko.ts';
import { newOnlineGame } from '../../src/online/step.ts';
import { newClock } from '../../src/rules/clock.ts';
import { playOut } from '../../src/rules/game.ts';
import { MIN_PLIES, scriptedPoint } from '../../tools/site/scripted-games.ts';
import { audit } from './audit.ts';

const CONTROL = { initialMs: 60_000, incrementMs: 0 };
const FRESH = { rating: 1500, deviation: 350, volatility: 0.06 };
const scripted = (plies) => Array.from({ length: plies }, (_, ply) => scriptedPoint(plies, ply));

test('a scripted game of any length is legal, and is won by its last move', () => {
  for (let plies = MIN_PLIES; plies <= 150; plies++)
    expect(playOut(scripted(plies)).game?.outcome, `${plies}`).toEqual({
      winner: plies % 2 ? 'x' : 'o',
      reason: 'five',
    });
});

/** One rated game, won by X, which is the whole of a tournament. */
function history(tamper) {
  const moves = scripted(9).map((point) => makePoint(point, 15));
  const game = {
    size: 15,
    moves: moves.join(''),
    clock: { ...newClock(CONTROL), spent: [0, 0, 900] },
    drawOffer: null,
    outcome: { winner: 'x', reason: 'five' },
  };
  const player = (id, won) => ({
    id,
    ...afterPeriod(FRESH, [{ opponent: FRESH, score: won }]),
    slow_rating: 1500,
    slow_deviation: 350,
    slow_volatility: 0.06,
    games: 1,
    x_won: won,
    o_won: 0,
  });
  const row = {
    id: 'g',
    x_id: 'a',
    o_id: 'b',
    rated: 1,
    paired: 1,
    version: 9,
    created_at: 0,
    ended_at: 50,
    result: 'x',
  };
  const sighting = { id: 'g', version: 9, moves, result: { ...game.outcome } };
  const whole = {
    games: [row],
    players: [player('a', 1), player('b', 0)],
    challenges: [],
    merits: [],
    tournaments: [{ id: 't', format: 'swiss', state: 'finished', round: 1, rounds: 1 }],
    entrants: ['a', 'b'].map((player_id, number) => ({ tournament_id: 't', player_id, number })),
    pairings: [{ tournament_id: 't', round: 1, x: 0, o: 1, game_id: 'g', result: 'x' }],
    snapshots: [sighting],
    excusedPeriods: [],
  };
  tamper({ game, row, sighting, whole });
  for (const each of whole.games)
    each.state = JSON.stringify({ online: { ...newOnlineGame(CONTROL, 0, false), game } });
  return whole;
}

test('a sound history passes', () => expect(audit(history(() => {}))).toEqual([]));

test.each([
  ['not stored', ({ sighting }) => sighting.moves.reverse()],
  ['another result', ({ sighting }) => Object.assign(sighting.result, { winner: 'o' })],
  ['one version was two', ({ whole, sighting }) => whole.snapshots.push({ ...sighting, result: null })],
  ['ended by "time"', ({ game }) => Object.assign(game.outcome, { reason: 'time' })],
  ['charged 5000', ({ game }) => game.clock.spent.push(5000)],
  ['live rating is not', ({ whole }) => whole.players[0].rating++],
  ['slow rating is not', ({ row }) => Object.assign(row, { days: 1 })],
  ['counts are not', ({ whole }) => whole.players[0].games++],
  ['leaderboard', ({ whole }) => whole.merits.push({ board: 'rating', merit: 1500, players: 1 })],
  ['paired while in a game', ({ whole, row }) => whole.games.push({ ...row, id: 'h', created_at: 10 })],
  ['made two games', ({ whole, row }) => whole.games.push({ ...row, id: 'h', paired: 0 })],
  ['never ended', ({ whole }) => Object.assign(whole.tournaments[0], { state: 'playing' })],
  ['round was left out', ({ whole }) => whole.tournaments[0].rounds++],
  ['not its game', ({ whole }) => Object.assign(whole.pairings[0], { result: 'o' })],
  ['met twice', ({ whole }) => whole.pairings.push({ ...whole.pairings[0], round: 2 })],
  ['not paired once', ({ whole }) => whole.pairings.push({ ...whole.pairings[0], o: null })],
])('the audit finds it: %s', (wrong, tamper) => expect(audit(history(tamper)).join('\n')).toContain(wrong));
