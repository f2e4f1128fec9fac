import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { act, newGame, playOut, sideToMove, timeLeft } from './game.ts';
import { gameOf, movesOf } from './games.fixture.ts';

const move = (side, name) => ({ type: 'move', side, point: movesOf(name)[0] });
const draw = (side, action) => ({ type: 'draw', side, action });

/** Applies actions, each alone or as [time, action], and expects none to be refused. */
const apply = (start, ...steps) =>
  steps.reduce((game, step) => {
    const [now, action] = Array.isArray(step) ? step : [0, step];
    const acted = act(game, action, now);
    expect(acted.ok).toBe(true);
    return acted.game;
  }, start);

test.each([
  ['O moving first', '', move('o', 'h8'), 'out-of-turn'],
  ['two moves in a row', 'h8', move('x', 'h9'), 'out-of-turn'],
  ['an occupied point', 'h8', move('o', 'h8'), 'occupied'],
  ...[-1, 225, 1.5, Number.NaN].map((point) => [`point ${point}`, '', { type: 'move', side: 'x', point }, 'off-board']),
  ['a move after five', 'h8a1i8a2j8a3k8a4l8', move('o', 'a5'), 'game-over'],
  ['an undo after five', 'h8a1i8a2j8a3k8a4l8', { type: 'undo', side: 'x' }, 'game-over'],
  ['an undo with no move of one’s own', 'h8', { type: 'undo', side: 'o' }, 'nothing-to-undo'],
  ['accepting no offer', 'h8', draw('o', 'accept'), 'no-offer'],
])('refuses %s', (_, pos, action, refusal) => {
  expect(act(gameOf(pos), action, 0)).toEqual({ ok: false, refusal });
});

test('playOut names the ply that it refuses', () => {
  expect(playOut(movesOf('h8i9h8'))).toEqual({ ok: false, refusal: 'occupied', ply: 2 });
});

test('either side may resign, on its turn or not', () => {
  expect(apply(gameOf('h8'), { type: 'resign', side: 'x' }).outcome).toEqual({ winner: 'o', reason: 'resigned' });
  expect(apply(gameOf('h8'), { type: 'resign', side: 'o' }).outcome).toEqual({ winner: 'x', reason: 'resigned' });
});

test('undo goes back to before that side’s last move', () => {
  expect(apply(gameOf('h8i9j10'), { type: 'undo', side: 'x' })).toEqual(gameOf('h8i9'));
  expect(apply(gameOf('h8i9j10'), { type: 'undo', side: 'o' })).toEqual(gameOf('h8'));
});

describe('a draw offer', () => {
  const offered = () => apply(gameOf('h8i9'), draw('x', 'offer'));

  test('is accepted or refused by the other side alone', () => {
    expect(apply(offered(), draw('o', 'accept')).outcome).toEqual({ winner: null, reason: 'agreed' });
    expect(apply(offered(), draw('o', 'decline'))).toEqual(gameOf('h8i9'));
    expect(act(offered(), draw('x', 'accept'), 0)).toEqual({ ok: false, refusal: 'no-offer' });
    expect(act(offered(), draw('x', 'offer'), 0)).toEqual({ ok: false, refusal: 'already-offered' });
  });

  test('outlasts one’s own move, and falls to the opponent’s', () => {
    expect(apply(offered(), move('x', 'a1')).drawOffer).toBe('x');
    expect(apply(offered(), move('x', 'a1'), move('o', 'a2')).drawOffer).toBeNull();
  });

  test('met by another offer is a draw', () => {
    expect(apply(offered(), draw('o', 'offer')).outcome.reason).toBe('agreed');
  });
});

describe('clocks', () => {
  const times = (game, now) => [timeLeft(game, 'x', now), timeLeft(game, 'o', now)];
  const fresh = newGame({ initialMs: 60_000, incrementMs: 2000 });
  const running = () => apply(fresh, [100_000, move('x', 'h8')], [105_000, move('o', 'i9')]);

  test('start with the first move, and add the increment after each later one', () => {
    expect(times(apply(fresh, { type: 'resume' }), 100_000)).toEqual([60_000, 60_000]);
    expect(times(running(), 115_000)).toEqual([50_000, 57_000]);
  });

  test('at zero the game is lost, even by a move that comes just then', () => {
    expect(apply(running(), [164_999, { type: 'tick' }]).outcome).toBeNull();
    const late = apply(running(), [165_000, move('x', 'j10')]);
    expect(late).toMatchObject({ moves: movesOf('h8i9'), outcome: { winner: 'o', reason: 'time' } });
    expect(times(late, 999_000)).toEqual([0, 57_000]);
  });

  test('go back with an undo', () => {
    const undone = apply(running(), [125_000, move('x', 'j10')], [140_000, { type: 'undo', side: 'x' }]);
    expect(times(undone, 140_000)).toEqual(times(running(), 105_000));
    expect(apply(undone, [141_000, { type: 'undo', side: 'x' }])).toEqual(fresh);
  });

  test('stand still while paused', () => {
    const resumed = apply(running(), [110_000, { type: 'pause' }], [900_000, { type: 'resume' }]);
    expect(times(resumed, 901_000)).toEqual([54_000, 57_000]);
  });

  test('gain nothing when the device’s time is set back', () => {
    expect(times(running(), 0)).toEqual([60_000, 57_000]);
  });
});

test('any run of actions keeps the game sound, and its result is final', () => {
  const side = fc.constantFrom('x', 'o');
  const action = fc.oneof(
    { weight: 30, arbitrary: fc.record({ type: fc.constant('move'), side, point: fc.integer({ min: -1, max: 36 }) }) },
    fc.record({ type: fc.constant('draw'), side, action: fc.constantFrom('offer', 'accept', 'decline') }),
    fc.record({ type: fc.constantFrom('undo', 'undo', 'undo', 'resign', 'tick', 'pause', 'resume'), side }),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(400), action), { maxLength: 200, size: 'max' }), (steps) => {
      let game = newGame({ initialMs: 8000, incrementMs: 100 }, 6);
      let now = 0;
      for (const [wait, next] of steps) {
        now += wait;
        const before = structuredClone(game);
        const acted = act(game, next, now);
        expect(game).toEqual(before);
        if (game.outcome) expect(acted).toEqual({ ok: false, refusal: 'game-over' });
        if (!acted.ok) continue;
        game = acted.game;
        expect(playOut(game.moves, 6).ok).toBe(true);
        expect(game.clock.spent).toHaveLength(game.moves.length);
        expect(timeLeft(game, sideToMove(game), now) === 0).toBe(game.outcome?.reason === 'time');
      }
    }),
  );
});
