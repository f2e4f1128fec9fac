import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makePoint } from '../../notation/pos.ts';
import { DEFAULT_TIMEOUTS } from '../../online/fair-play.ts';
import { newOnlineGame } from '../../online/step.ts';
import { snapshot } from '../../protocol/game.ts';
import { sideAt } from '../../rules/board.ts';
import { snapshotOf } from './snapshot.ts';
import { decodeState, encodeState } from './state.ts';
import { deadlineOf } from './store.ts';
import { applyRequest } from './transition.ts';

const leases = fc.constantFrom(['A'], ['A'], ['A', 'B'], []);
const events = fc.record({
  ms: fc.nat(5000),
  isMover: fc.constantFrom(true, true, true, false),
  connections: fc.record({ x: leases, o: leases }),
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

const presenceOf = (connections) => ({ connections, unconfirmedMs: { x: 0, o: 0 } });

function* statesOf({ control, name, ratings, script }) {
  const players = { x: { id: 'x', name }, o: { id: 'o', name: 'Ana', rating: 1500 } };
  const state = { online: newOnlineGame(control, 0, false), connections: { x: [], o: [] }, ratings };
  const deadline = deadlineOf(state.online, DEFAULT_TIMEOUTS);
  let game = { id: 'g', version: 0, revision: 0, rated: true, paired: false, deadline, players, state };
  let now = 0;
  for (const { ms, isMover, connections, message } of script) {
    now += ms;
    const ply = game.state.online.game.moves.length;
    const request = { playerId: sideAt(ply + Number(!isMover)), message: { ...message, ply }, lagMs: 700 };
    game = applyRequest(game, request, presenceOf(connections), now, DEFAULT_TIMEOUTS).next;
    yield { game, now };
  }
}

const forEachState = (check) =>
  fc.assert(
    fc.property(games, (played) => {
      for (const { game, now } of statesOf(played)) check(game, now);
    }),
  );

test('a game is read back as it was stored', () =>
  forEachState(({ state }) => expect(decodeState(encodeState(state))).toEqual(state)));

test('a stored game with one bit flipped is refused, or else can be played on, shown and stored again', () => {
  fc.assert(
    fc.property(games, fc.array(fc.nat(), { minLength: 30 }), (played, bits) => {
      const { game, now } = [...statesOf(played)].at(-1) ?? {};
      fc.pre(game !== undefined);
      for (const bit of bits) {
        const bytes = Buffer.from(encodeState(game.state));
        bytes[(bit >> 3) % bytes.length] ^= 1 << (bit % 8);
        let state = null;
        try {
          state = decodeState(bytes.toString());
        } catch {
          continue;
        }
        const presence = presenceOf(state.connections);
        const { next } = applyRequest({ ...game, state }, undefined, presence, now + 1000, DEFAULT_TIMEOUTS);
        snapshot.parse(snapshotOf(next, now + 1000, DEFAULT_TIMEOUTS));
        expect(decodeState(encodeState(next.state)).online.game.moves).toEqual(state.online.game.moves);
      }
    }),
  );
});

test('a snapshot is just what its schema describes, whatever the names', () =>
  forEachState((game, now) => {
    const sent = JSON.parse(JSON.stringify(snapshotOf(game, now, DEFAULT_TIMEOUTS)));
    expect(snapshot.parse(sent)).toEqual(sent);
    expect([sent.players.x.name, sent.moves.length]).toEqual([
      game.players.x.name,
      game.state.online.game.moves.length,
    ]);
  }));

test('the stored deadline is never later than the true one, nor already past', () =>
  forEachState(({ deadline, state }, now) => {
    const due = deadlineOf(state.online, DEFAULT_TIMEOUTS);
    expect(due === null ? deadline === null : deadline > now && deadline <= due).toBe(true);
  }));

const mapObjects = (value, map) =>
  value && typeof value === 'object'
    ? map(
        Array.isArray(value)
          ? [...value]
          : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapObjects(inner, map)])),
      )
    : value;

test('a transition changes no earlier copy, and carries a field that it does not know through to the stored text', () =>
  forEachState((game, now) => {
    const marked = mapObjects(game, (object) =>
      Object.freeze(Array.isArray(object) ? object : { ...object, added: 1 }),
    );
    const ply = game.state.online.game.moves.length;
    const request = { playerId: sideAt(ply), message: { type: 'move', ply, point: 'a1' }, lagMs: 10 };
    const { next } = applyRequest(marked, request, presenceOf({ x: ['A'], o: ['A'] }), now + 100, DEFAULT_TIMEOUTS);
    const stored = JSON.parse(encodeState(next.state));
    const { online } = stored;
    for (const part of [next, stored, online, online.game, online.game.clock ?? online]) expect(part.added).toBe(1);
  }));
