import { expect, test } from 'vitest';
import { DEFAULT_TIMEOUTS } from '../../online/fair-play.ts';
import { newOnlineGame, step } from '../../online/step.ts';
import { sideAt } from '../../rules/board.ts';
import { presenceIn } from './presence.ts';
import { deadlineOf } from './store.ts';

/** Begun at 10,000, with X to move until 15,000. */
const online = [112, 98].reduce(
  (game, point, ply) =>
    step(
      game,
      { type: 'move', side: sideAt(ply), ply, point, lagMs: 0 },
      { now: 10_000, connected: { x: true, o: true }, timeouts: DEFAULT_TIMEOUTS },
    ).online,
  newOnlineGame({ initialMs: 5000, incrementMs: 0 }, 10_000, false),
);

/** As process B sees a game whose X is connected to A. */
function seen({ now, readAt = now, a, here = 'o', gameReadAt = 10_000, downtimes = [] }) {
  const game = {
    state: { online, connections: { x: ['A'], o: ['B'] } },
    deadline: deadlineOf(online, DEFAULT_TIMEOUTS),
  };
  const leaseView = { readAt, downtimes, leases: new Map(a ? [['A', { ended_at: null, ...a }]] : []) };
  leaseView.leases.set('B', { alive_at: readAt, ended_at: null });
  const view = { ownLease: 'B', here: { x: here.includes('x'), o: here.includes('o') }, leaseView, gameReadAt, now };
  const presence = presenceIn(game, view, DEFAULT_TIMEOUTS);
  return presence
    ? { x: presence.connections.x.join(''), o: presence.connections.o.join(''), ...presence.outage }
    : 'wait';
}

test.each([
  ['all is well', { now: 12_000, a: { alive_at: 11_900 } }, { x: 'A', o: 'B' }],
  ['its own player leaves', { now: 12_000, a: { alive_at: 11_900 }, here: '' }, { x: 'A', o: '' }],
  ['a second tab', { now: 12_000, a: { alive_at: 11_900 }, here: 'xo' }, { x: 'BA', o: 'B' }],
  ['a player comes from a process that has gone quiet', { now: 12_000, a: { alive_at: 10_500 }, here: 'xo' }, 'wait'],
  [
    'a lease has ended',
    { now: 14_000, a: { alive_at: 11_000, ended_at: 13_100 } },
    { x: '', o: 'B', from: 11_000, to: 13_100 },
  ],
  ['a deadline that the other process has not been heard from since', { now: 15_100, a: { alive_at: 14_900 } }, 'wait'],
  ['a deadline that this one has not renewed since', { now: 15_100, readAt: 14_990, a: { alive_at: 15_050 } }, 'wait'],
  ['a deadline that both served through', { now: 15_300, a: { alive_at: 15_050 } }, { x: 'A', o: 'B' }],
  ['a lease newer than the last reading', { now: 12_000, readAt: 11_800, gameReadAt: 11_900 }, 'wait'],
  ['a lease that was cleared away long ago', { now: 12_000 }, { x: '', o: 'B', from: 10_000, to: 12_000 }],
  [
    'two downtimes since the last change, and one before it',
    {
      now: 14_000,
      a: { alive_at: 14_000 },
      downtimes: [
        { from: 13_000, to: 13_500 },
        { from: 11_000, to: 12_000 },
        { from: 0, to: 10_000 },
      ],
    },
    { x: 'A', o: 'B', from: 11_000, to: 13_500 },
  ],
])('%s', (_, world, wanted) => expect(seen(world)).toEqual(wanted));
