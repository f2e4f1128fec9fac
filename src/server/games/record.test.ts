import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makePoint } from '../../notation/pos.ts';
import { DEFAULT_TIMEOUTS } from '../../online/fair-play.ts';
import { newOnlineGame } from '../../online/step.ts';
import { snapshot } from '../../protocol/game.ts';
import { sideAt } from '../../rules/board.ts';
import { overwrite } from './overwrite.ts';
import { snapshotOf } from './snapshot.ts';
import { decodeState, encodeState } from './state.ts';
import { deadlineOf } from './store.ts';
import { judge } from './transition.ts';

const seats = fc.constantFrom(['A'], ['A'], ['A', 'B'], []);
const events = fc.record({
  ms: fc.nat(5000),
  isMover: fc.constantFrom(true, true, true, false),
  seats: fc.record({ x: seats, o: seats }),
  message: fc.oneof(
    { weight: 12, arbitrary: fc.nat(224).map((point) => ({ type: 'move', point: makePoint(point, 15) })) },
    {
      weight: 3,
      arbitrary: fc.record({ type: fc.constantFrom('draw', 'rematch'), action: fc.constantFrom('offer', 'decline') }),
    },
  ),
});
const games = fc.record({
  control: fc.constantFrom(null, { initialMs: 30_000, incrementMs: 1000 }),
  name: fc.string({ unit: fc.constantFrom('"', '\\', 'é', '五', ' ', '}') }),
  ratings: fc.constantFrom(undefined, { x: { before: 1500, after: 1662 }, o: { before: 1500, after: 1338 } }),
  script: fc.array(events, { maxLength: 40, size: 'max' }),
});

function* recordsOf({ control, name, ratings, script }, keep = (_, next) => next) {
  const players = { x: { id: 'x', name }, o: { id: 'o', name: 'Ana', rating: 1500 } };
  const state = decodeState(
    encodeState({ online: newOnlineGame(control, 0, false), seats: { x: [], o: [] }, ratings }),
  );
  const deadline = deadlineOf(state.online, DEFAULT_TIMEOUTS);
  let record = {
    id: 'g',
    version: 0,
    revision: 0,
    rated: true,
    paired: false,
    deadline,
    players,
    playersText: JSON.stringify(players),
    ...state,
  };
  let now = 0;
  for (const { ms, isMover, seats, message } of script) {
    now += ms;
    const ply = record.online.game.moves.length;
    const request = { playerId: sideAt(ply + Number(!isMover)), message: { ...message, ply }, lagMs: 700 };
    record = keep(record, judge(record, request, { seats, unheardMs: { x: 0, o: 0 } }, now, DEFAULT_TIMEOUTS).next);
    yield { record, now };
  }
}

const forEachRecord = (check) =>
  fc.assert(
    fc.property(games, (game) => {
      for (const { record, now } of recordsOf(game)) check(record, now);
    }),
  );

test('a game is read back as it was stored', () =>
  forEachRecord(({ online, seats, ratings, rematch }) => {
    const state = { online, seats, ratings, rematch };
    expect(decodeState(encodeState(state))).toEqual(state);
  }));

test('a stored game with one bit flipped is refused, or else can be played on, shown and stored again', () => {
  fc.assert(
    fc.property(games, fc.array(fc.nat(), { minLength: 30 }), (game, bits) => {
      const { record, now } = [...recordsOf(game)].at(-1) ?? {};
      fc.pre(record !== undefined);
      for (const bit of bits) {
        const bytes = Buffer.from(encodeState(record));
        bytes[(bit >> 3) % bytes.length] ^= 1 << (bit % 8);
        let state = null;
        try {
          state = decodeState(bytes.toString());
        } catch {
          continue;
        }
        const presence = { seats: state.seats, unheardMs: { x: 0, o: 0 } };
        const { next } = judge({ ...record, ...state }, undefined, presence, now + 1000, DEFAULT_TIMEOUTS);
        snapshot.parse(snapshotOf(next, now + 1000, DEFAULT_TIMEOUTS));
        expect(decodeState(encodeState(next)).online.game.moves).toEqual(state.online.game.moves);
      }
    }),
  );
});

test('a snapshot is just what its schema describes, whatever the names', () =>
  forEachRecord((record, now) => {
    const sent = snapshotOf(record, now, DEFAULT_TIMEOUTS);
    expect(snapshot.parse(sent)).toEqual(sent);
    expect([sent.players.x.name, sent.moves.length]).toEqual([record.players.x.name, record.online.game.moves.length]);
  }));

test('the stored deadline is never later than the true one, nor already past', () =>
  forEachRecord(({ deadline, online }, now) => {
    const due = deadlineOf(online, DEFAULT_TIMEOUTS);
    expect(due === null ? deadline === null : deadline > now && deadline <= due).toBe(true);
  }));

test('a copy that is overwritten at each step equals one that is replaced', () => {
  const inPlace = (kept, next) => {
    overwrite(kept, next);
    return kept;
  };
  fc.assert(
    fc.property(games, (game) => {
      const replaced = recordsOf(game);
      for (const { record } of recordsOf(game, inPlace)) expect(record).toEqual(replaced.next().value.record);
    }),
  );
});
