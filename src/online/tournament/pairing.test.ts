import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pick, seededRandom } from '../../../tools/random.ts';
import { pairArena } from './arena.ts';
import { bergerRound } from './berger.ts';
import { RESULTS, roundRobinRounds, suggestedRounds } from './pairings.ts';
import { standingsOf } from './standings.ts';
import { pairSwiss } from './swiss.ts';

const upTo = (count) => [...Array(count).keys()];
const seeds = fc.integer({ min: 0, max: 2 ** 30 });

/** The rules of a Swiss, read off the whole list of pairs. */
function brokenRules(pairs) {
  const keys = pairs.map(({ x, o }) => String(o === null ? [x] : [x, o].sort()));
  const sides = new Map();
  for (const pair of pairs.filter(({ o }) => o !== null))
    for (const side of 'xo') sides.set(pair[side], (sides.get(pair[side]) ?? '') + side);
  const isUnfair = (text) => /xxx|ooo/.test(text) || Math.abs(2 * text.replaceAll('o', '').length - text.length) > 2;
  return [
    ...(new Set(keys).size < keys.length ? ['a pair or a bye came twice'] : []),
    ...[...sides.values()].filter(isUnfair),
  ];
}

/** Plays rounds with random results, while a tenth of the field comes late, leaves or returns before each. */
function playSwiss(size, rounds, seed, check) {
  const random = seededRandom(seed);
  const past = [];
  let present = upTo(size).filter(() => random() > 0.1);
  for (let round = 0; round < rounds; round++) {
    const players = standingsOf(present, past);
    const pairs = pairSwiss({ players, past, isDouble: false });
    check(players, past, pairs);
    past.push(...(pairs ?? []).map((pair) => ({ ...pair, result: pair.o === null ? 'x' : pick(random, RESULTS) })));
    present = upTo(size).filter((entrant) => random() > (present.includes(entrant) ? 0.05 : 0.5));
  }
}

function* everyRound([first, ...rest]) {
  if (first === undefined) return yield [];
  if (rest.length % 2 === 0) for (const others of everyRound(rest)) yield [{ x: first, o: null }, ...others];
  for (const other of rest) {
    for (const others of everyRound(rest.filter((entrant) => entrant !== other))) {
      yield [{ x: first, o: other }, ...others];
      yield [{ x: other, o: first }, ...others];
    }
  }
}

describe('a Swiss', () => {
  const expectLegal = (players, past, pairs) => {
    expect(pairs.flatMap(({ x, o }) => (o === null ? x : [x, o])).sort()).toEqual(
      players.map(({ entrant }) => entrant).sort(),
    );
    expect(brokenRules([...past, ...pairs])).toEqual([]);
  };

  test('pairs everyone, no pair or bye twice, with fair sides', () => {
    fc.assert(
      fc.property(fc.integer({ min: 24, max: 80 }), seeds, (size, seed) => playSwiss(size, 7, seed, expectLegal)),
      { numRuns: 15 },
    );
  });

  test('does so for 500 players', () => playSwiss(500, 6, fc.sample(seeds, 1)[0], expectLegal));

  test('has the lowest bye and the closest scores that brute force finds, and ends only when that finds no round', () => {
    let deadEnds = 0;
    const check = (players, past, pairs) => {
      const scoreOf = (own) => players.find(({ entrant }) => entrant === own).score;
      const costOf = (round) =>
        round.reduce((sum, { x, o }) => sum + (o === null ? 1e6 * scoreOf(x) : (scoreOf(x) - scoreOf(o)) ** 2), 0);
      const rounds = players.length < 2 ? [] : [...everyRound(players.map(({ entrant }) => entrant))];
      const best = rounds
        .sort((a, b) => costOf(a) - costOf(b))
        .find((round) => brokenRules([...past, ...round]).length === 0);
      expect(pairs && costOf(pairs)).toBe(best && costOf(best));
      if (pairs) expectLegal(players, past, pairs);
      else deadEnds++;
    };
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 8 }), seeds, (size, seed) => playSwiss(size, size, seed, check)),
      { numRuns: 60 },
    );
    expect(deadEnds).toBeGreaterThan(10);
  });

  test('opens with the top half against the bottom half, and the last player rests', () => {
    expect(pairSwiss({ players: standingsOf(upTo(7), []), past: [], isDouble: false })).toEqual([
      { x: 0, o: 3 },
      { x: 4, o: 1 },
      { x: 2, o: 5 },
      { x: 6, o: null },
    ]);
  });

  test('suggests rounds', () => expect([2, 3, 4, 8, 9, 32, 500].map(suggestedRounds)).toEqual([1, 2, 3, 3, 4, 5, 9]));
});

describe('a round robin', () => {
  const roundsOf = (seats) => upTo(roundRobinRounds(seats)).map((round) => bergerRound(seats, round + 1));

  test("is FIDE's Berger table for six", () => {
    const text = roundsOf(6).map((pairs) => pairs.map(({ x, o }) => `${x + 1}-${o + 1}`).join(' '));
    expect(text).toEqual(['1-6 2-5 3-4', '6-4 5-3 1-2', '2-6 3-1 4-5', '6-5 1-4 2-3', '3-6 4-2 5-1']);
  });

  test('has every pair meet once, with fair sides', () => {
    for (let seats = 2; seats <= 50; seats++) {
      const pairs = roundsOf(seats).flat();
      expect(pairs.filter(({ o }) => o !== null)).toHaveLength((seats * (seats - 1)) / 2);
      expect(brokenRules(pairs)).toEqual([]);
    }
  });
});

test('an arena pairs neighbours, but not with their last opponent, and gives X to whoever is due it', () => {
  const past = [{ x: 0, o: 1 }];
  expect(pairArena([0, 1], past)).toEqual([]);
  expect(pairArena([0, 1], past, true)).toEqual([{ x: 1, o: 0 }]);
  expect(pairArena([0, 1, 2, 3, 4], past)).toEqual([
    { x: 2, o: 0 },
    { x: 1, o: 3 },
  ]);
});

describe('standings', () => {
  test('break ties by Buchholz, and then by Sonneborn-Berger', () => {
    const games = (...list) => list.map(([x, o, result]) => ({ x, o, result }));
    const figures = (rows) => rows.map((row) => [row.entrant, row.place, row.score, row.buchholz, row.sonnebornBerger]);
    expect(figures(standingsOf(upTo(3), games([1, 2, 'x'], [0, null, 'x'], [2, null, 'x'], [0, 1, null])))).toEqual([
      [1, 1, 1, 1, 1],
      [2, 2, 1, 1, 0],
      [0, 3, 1, 0, 0],
    ]);
    expect(standingsOf(upTo(3), games([1, 2, 'draw'])).map(({ place }) => place)).toEqual([1, 1, 3]);
  });

  test('agree with the definitions', () => {
    const entrant = fc.nat(5);
    const pairing = fc
      .record({ x: entrant, o: entrant, result: fc.constantFrom(...RESULTS) })
      .filter(({ x, o }) => x !== o);
    fc.assert(
      fc.property(fc.array(pairing), (pairings) => {
        const gamesOf = (own) =>
          pairings.flatMap(({ x, o, result }) =>
            [x, o].includes(own)
              ? { other: x + o - own, points: { x: +(x === own), o: +(o === own), draw: 0.5, none: 0 }[result] }
              : [],
          );
        const sum = (own, term) => gamesOf(own).reduce((total, game) => total + term(game), 0);
        const scoreOf = (own) => sum(own, ({ points }) => points);
        const rows = standingsOf(upTo(6), pairings);
        const rankOf = (row) => row.score * 1e8 + row.buchholz * 1e4 + row.sonnebornBerger;
        for (const row of rows) {
          expect(row).toMatchObject({
            place: 1 + rows.filter((other) => rankOf(other) > rankOf(row)).length,
            score: scoreOf(row.entrant),
            buchholz: sum(row.entrant, ({ other }) => scoreOf(other)),
            sonnebornBerger: sum(row.entrant, ({ other, points }) => points * scoreOf(other)),
          });
        }
      }),
    );
  });
});
