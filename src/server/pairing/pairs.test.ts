import { expect, test } from 'vitest';
import { below, seededRandom } from '../../../tools/random.ts';
import { assignSides } from '../games/sides.ts';
import { pairableFrom } from '../players/aborts.ts';
import { findPairs } from './pairs.ts';

const player = (id, rating, side_balance = 0) => ({ id, rating, side_balance, owes_o: 0 });
const seek = (who, fields = {}) => ({ player: who, pool: '3+2', rated: true, since: 0, ...fields });
const paired = (seeks, now) => findPairs(seeks, now).map((pair) => pair.map(({ player }) => player.id).join(''));

test('the nearest suitable opponent at once, and further ones as the wait grows', () => {
  expect(paired([seek(player('a', 1500)), seek(player('b', 1640)), seek(player('c', 1450))], 0)).toEqual(['ac']);
  const apart = [seek(player('a', 1500)), seek(player('b', 1850))];
  expect([paired(apart, 9000), paired(apart, 10_000)]).toEqual([[], ['ab']]);
  expect(paired([apart[0], { ...apart[1], opponent: 'a' }], 0)).toEqual(['ab']);
});

test.each([
  ['another pool', seek(player('b', 1500), { pool: '1+0' })],
  ['a casual seek', seek(player('b', 1500), { rated: false })],
  ['one who must still wait', seek(player('b', 1500), { since: 99_000 })],
  ['one who has had X as much too often', seek(player('b', 1500, 3))],
])('never with %s', (_, other) => expect(paired([seek(player('a', 1500, 3)), other], 60_000)).toEqual([]));

test('the wait grows with each abort, and is forgotten after a day', () => {
  expect([1, 2, 3, 4, 30].map((aborts) => pairableFrom({ aborts, aborted_at: 0 }, 0))).toEqual([
    0, 30_000, 60_000, 120_000, 1_800_000,
  ]);
  expect(pairableFrom({ aborts: 30, aborted_at: 0 }, 86_400_000)).toBe(86_400_000);
});

test('over 10,000 rated pairings, nobody is ever more than 3 games from an even share of X and O', () => {
  const random = seededRandom(1);
  const players = Array.from({ length: 200 }, (_, id) => ({ ...player(id, 1000 + below(random, 1000)), games: 0 }));
  const seeks = new Map();
  let worst = 0;
  for (let now = 0, pairings = 0; pairings < 10_000; now += 500) {
    // Some play far more than others.
    const arrival = players[Math.floor(random() ** 2 * players.length)];
    if (!seeks.has(arrival)) seeks.set(arrival, seek(arrival, { since: now }));
    for (const [a, b] of findPairs(seeks.values(), now)) {
      for (const [side, who] of Object.entries(
        assignSides([a.player, b.player], { sides: 'random', rated: true }, random),
      )) {
        who.side_balance += side === 'x' ? 1 : -1;
        who.games++;
        worst = Math.max(worst, Math.abs(who.side_balance));
        seeks.delete(who);
      }
      pairings++;
    }
  }
  const shares = players.map(({ games, side_balance }) => (50 * (games + side_balance)) / games);
  console.log(
    `Largest imbalance ${worst}; share of X from ${Math.min(...shares).toFixed(1)}% to ${Math.max(...shares).toFixed(1)}%`,
  );
  expect(worst).toBeLessThanOrEqual(3);
  expect(Math.min(...players.map(({ games }) => games))).toBeGreaterThan(20);
});
