import fc from 'fast-check';
import { expect, test } from 'vitest';
import { opponent, sideAt } from '../rules/board.ts';
import { timeLeft } from '../rules/game.ts';
import { fillingMoves } from '../rules/games.fixture.ts';
import { sideToAct } from '../rules/opening.ts';
import { TOURNAMENT_RULES } from '../rules/ruleset.ts';
import { DAY_MS, DEFAULT_TIMEOUTS } from './fair-play.ts';
import { newOnlineGame, newSlowGame, step } from './step.ts';

const NO_FIVE = fillingMoves();
const CONTROL = { initialMs: 60_000, incrementMs: 1000 };

/** A game, with its clock and connections. */
function newMatch({ control = CONTROL, waits = false, present = 'xo', rules } = {}) {
  const context = {
    now: 0,
    connected: { x: present.includes('x'), o: present.includes('o') },
    timeouts: DEFAULT_TIMEOUTS,
  };
  const self = {
    online: newOnlineGame(control, 0, waits, rules),
    do(action) {
      ({ online: self.online, refusal: self.refusal } = step(self.online, action, context));
      context.outage = undefined;
      return self;
    },
    wait(ms) {
      context.now += ms;
      return self.do();
    },
    connect(side, isOn) {
      context.connected = { ...context.connected, [side]: isOn };
      return self.do();
    },
    down(ms) {
      context.now += ms;
      return self.found(context.now - ms);
    },
    found(from) {
      context.outage = { from, to: context.now };
      context.connected = { x: false, o: false };
      return self.do();
    },
    move(lagMs = 0) {
      const ply = self.online.game.moves.length;
      return self.do({ type: 'move', side: sideToAct(self.online.game), ply, point: NO_FIVE[ply], lagMs });
    },
    clock: (side) => timeLeft(self.online.game, side, context.now),
    result: () => self.online.game.outcome && `${self.online.game.outcome.winner} ${self.online.game.outcome.reason}`,
  };
  return self.do();
}

const begun = (options) => newMatch(options).move().move();
const opened = (options) =>
  newMatch({ rules: TOURNAMENT_RULES, ...options })
    .move()
    .move()
    .move();

test('under Swap2 the chooser’s clock runs, and until they choose, running out of any time is an abort', () => {
  const slow = opened({ control: { initialMs: 600_000, incrementMs: 0 } }).wait(59_999);
  expect([slow.result(), slow.clock('x'), slow.clock('o')]).toEqual([null, 600_000, 540_001]);
  expect([slow.wait(1).result(), slow.online.abortedBy]).toEqual(['null aborted', 'o']);
  const control = { initialMs: 5000, incrementMs: 0 };
  expect(opened({ control }).wait(5000).result()).toBe('null aborted');
  expect(opened({ control }).do({ type: 'choose', side: 'o', choice: 'two-more' }).wait(5000).result()).toBe('x time');
});

test('under Swap2 no clock runs for a friend who has yet to come', () => {
  const game = opened({ waits: true, present: 'x' }).wait(300_000).connect('o', true).wait(1000);
  expect([game.result(), game.clock('o')]).toEqual([null, 59_000]);
});

const offer = { type: 'draw', side: 'x', action: 'offer' };

test.each([0, 1, 2])('a draw agreed after %i moves is an abort, by nobody, only until both have moved', (plies) => {
  for (const action of ['accept', 'offer']) {
    const game = newMatch();
    for (let ply = 0; ply < plies; ply++) game.move();
    game.do(offer).do({ type: 'draw', side: 'o', action });
    expect([game.result(), game.online.abortedBy]).toEqual([plies < 2 ? 'null aborted' : 'null agreed', null]);
  }
});

test.each([
  ['a first move just in time', () => newMatch().wait(29_999).move().wait(29_999), null],
  ['no first move', () => newMatch().wait(30_000), 'null aborted'],
  ['no reply to it', () => newMatch().move().wait(30_000), 'null aborted'],
  ['resigning before both have moved', () => newMatch().move().do({ type: 'resign', side: 'x' }), 'null aborted'],
  [
    'leaving before both have moved',
    () => newMatch().move().connect('x', false).wait(25_000).move().wait(20_000),
    'null aborted',
  ],
  [
    'a challenge whose sender comes late',
    () => newMatch({ waits: true, present: 'o' }).wait(599_000).connect('x', true).wait(29_999),
    null,
  ],
  ['a challenge whose sender never comes', () => newMatch({ waits: true, present: 'o' }).wait(600_000), 'null aborted'],
  ['coming back in time', () => begun().connect('o', false).wait(19_999).connect('o', true).wait(30_000), null],
  ['coming back too late', () => begun().connect('o', false).wait(20_000).connect('o', true), 'x left'],
  ['both leaving', () => begun().connect('x', false).wait(1).connect('o', false).wait(500_000), 'o left'],
  ['the clock before the leaving rule', () => begun().wait(50_000).connect('o', false).wait(30_000), 'o time'],
  ['stalling with no clock', () => begun({ control: null }).wait(180_000), 'o idle'],
  [
    'an hour’s outage',
    () => begun().down(3_600_000).wait(59_000).connect('o', true).connect('x', true).wait(59_000),
    null,
  ],
  [
    'both leaving before an outage',
    () => begun().connect('o', false).wait(1).connect('x', false).down(9000).wait(30_000),
    'x left',
  ],
  ['never coming back from an outage', () => begun().down(5000).connect('o', true).wait(60_000), 'null aborted'],
])('%s', (_, play, result) => expect(play().result()).toBe(result));

test('the clocks start once both have moved, and an outage takes nothing from them', () => {
  const game = newMatch().wait(9000).move().wait(9000).move().wait(5000);
  expect([game.clock('x'), game.clock('o')]).toEqual([55_000, 60_000]);
  expect(game.down(90_000).wait(30_000).connect('x', true).wait(1000).clock('x')).toBe(54_000);
});

test('an outage that is found late is given back whole, whatever happened in the game meanwhile', () => {
  const game = begun().wait(7000).do(offer).wait(1000).found(5000);
  expect(game.clock('x')).toBe(55_000);
  expect(game.connect('x', true).connect('o', true).wait(1000).move().wait(500).found(0).clock('o')).toBe(60_000);
});

test('lag is given back: at most a second a move, no more than the move took, and from a quota', () => {
  const game = begun();
  const refund = (took, lag) => {
    const before = game.clock('x');
    game.wait(took).move(lag).move();
    return game.clock('x') - (before - took + CONTROL.incrementMs);
  };
  expect([refund(2000, 400), refund(100, 400)]).toEqual([400, 100]);
  expect(Array.from({ length: 6 }, () => refund(2000, 9000))).toEqual([1000, 1000, 1000, 900, 300, 300]);
});

test('a move refuses an offer, and the same player then waits 10 plies', () => {
  const game = begun().do(offer).move().move();
  for (let plies = 0; plies < 10; plies++) {
    expect(game.do(offer).refusal).toBe('offer-too-soon');
    game.move();
  }
  expect(game.do(offer).online.game.drawOffer).toBe('x');
});

/** The fair-play rules once more, as counters that run down a second at a time. */
class Model {
  plies = 2;
  clock = { x: 60, o: 60 };
  gone = { x: null, o: null };
  offer = null;
  offerFrom = { x: 0, o: 0 };
  /** More than one where two rules strike in the same second. */
  results = [];

  wait(seconds) {
    for (let second = 0; second < seconds && this.results.length === 0; second++) {
      const mover = sideAt(this.plies);
      if (--this.clock[mover] === 0) this.results.push(`${opponent(mover)} time`);
      for (const side of ['x', 'o'])
        if (this.gone[side] !== null && ++this.gone[side] === 20) this.results.push(`${opponent(side)} left`);
    }
  }

  refuseOffer() {
    this.offerFrom[this.offer] = this.plies + 10;
    this.offer = null;
  }

  act(kind, side) {
    const isOffered = this.offer === opponent(side);
    if (kind === 'move') {
      const mover = sideAt(this.plies++);
      this.clock[mover]++;
      if (this.offer === opponent(mover)) this.refuseOffer();
    } else if (kind === 'leave') this.gone[side] ??= 0;
    else if (kind === 'return') this.gone[side] = null;
    else if (kind === 'resign') this.results.push(`${opponent(side)} resigned`);
    else if (kind === 'decline' && isOffered) this.refuseOffer();
    else if (isOffered) this.results.push('null agreed');
    else if (kind === 'offer' && this.plies >= this.offerFrom[side]) this.offer = side;
  }
}

test('any order of moves, offers, disconnections and time ends in at most one result, and that is the model’s', () => {
  const kinds = [
    ...Array(12).fill('move'),
    ...Array(6).fill('return'),
    'leave',
    'leave',
    'offer',
    'offer',
    'decline',
    'accept',
    'resign',
  ];
  const events = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.constantFrom('x', 'o'), fc.nat(12)), {
    maxLength: 50,
    size: 'max',
  });
  const reasons = new Set();
  fc.assert(
    fc.property(events, (script) => {
      const [game, model] = [begun(), new Model()];
      let final = null;
      for (const [kind, side, seconds] of script) {
        model.wait(seconds);
        if (model.results.length === 0) model.act(kind, side);
        game.wait(seconds * 1000);
        if (kind === 'move') game.move();
        else if (kind === 'leave' || kind === 'return') game.connect(side, kind === 'return');
        else game.do(kind === 'resign' ? { type: kind, side } : { type: 'draw', side, action: kind });

        expect(model.results.length > 0 ? model.results : [null]).toContain(game.result());
        expect([game.clock('x'), game.clock('o'), game.online.game.moves.length]).toEqual([
          model.clock.x * 1000,
          model.clock.o * 1000,
          model.plies,
        ]);
        if (final) expect(game.online).toBe(final);
        if (game.result()) final = game.online;
      }
      reasons.add(final?.game.outcome.reason);
    }),
    { numRuns: 500 },
  );
  expect([...reasons]).toEqual(expect.arrayContaining(['time', 'left', 'agreed', 'resigned']));
});

test('whoever comes and goes, a slow game ends when a move has had its days of the site being up, and no sooner', () => {
  const event = fc.record({
    hours: fc.nat(40),
    downHours: fc.constantFrom(0, 0, 1, 500),
    isMove: fc.boolean(),
    x: fc.boolean(),
    o: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3 }), fc.array(event, { maxLength: 30 }), (daysPerMove, events) => {
      let online = newSlowGame({ daysPerMove, downtimeMs: 7 }, 0);
      let [now, downtimeMs, usedMs] = [0, 7, 0];
      for (const { hours, downHours, isMove, x, o } of events) {
        now += ((hours + downHours) * DAY_MS) / 24;
        downtimeMs += (downHours * DAY_MS) / 24;
        usedMs += (hours * DAY_MS) / 24;
        const ply = online.game.moves.length;
        const move = isMove ? { type: 'move', side: sideAt(ply), ply, point: NO_FIVE[ply], lagMs: 0 } : undefined;
        ({ online } = step(online, move, { now, downtimeMs, connected: { x, o }, timeouts: DEFAULT_TIMEOUTS }));
        if (usedMs >= daysPerMove * DAY_MS) {
          const lost = { winner: opponent(sideAt(ply)), reason: 'time' };
          expect(online.game.outcome).toEqual(ply < 2 ? { winner: null, reason: 'aborted' } : lost);
          return;
        }
        expect([online.game.outcome, online.game.moves.length]).toEqual([null, ply + Number(isMove)]);
        if (isMove) usedMs = 0;
      }
    }),
  );
});

test.each([
  ['in a tournament, together', 'cup', 9000, null],
  ['in a tournament, one long after the other', 'cup', 11_000, 'o left'],
  ['outside a tournament', undefined, 9000, 'o left'],
])('both players are cut off for four minutes, %s', (_, tournamentId, gapMs, result) => {
  const match = newMatch().wait(0).move().move();
  match.online = { ...match.online, tournamentId };
  match.connect('x', false).wait(gapMs).connect('o', false).wait(240_000).connect('x', true).connect('o', true);
  expect(match.result()).toBe(result);
  if (!result) expect(match.clock('x')).toBe(CONTROL.initialMs);
});
