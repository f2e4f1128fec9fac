import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isProvisional, ratingAt } from '../../online/glicko.ts';
import { leaderboardScoresOf } from './scores.ts';

const DAY_MS = 86_400_000;

test('a player is on the rating board just while established and active, and is looked at again when that ends', () => {
  const players = fc.record({
    deviation: fc.integer({ min: 10_000, max: 11_500 }).map((hundredths) => hundredths / 100 + 0.001),
    volatility: fc.constantFrom(0.04, 0.06, 0.09),
  });
  fc.assert(
    fc.property(players, fc.nat(35 * DAY_MS), (own, now) => {
      const player = {
        ...own,
        rating: 1612.5,
        rated_at: 0,
        name_key: 'ana',
        banned_at: null,
        points: 0,
        opponents: 'a b c d e',
      };
      const qualifies = (at) => at < 30 * DAY_MS && !isProvisional(ratingAt(player, at));
      const { rating_merit, provisional_merit, relist_at } = leaderboardScoresOf(player, now);
      expect(rating_merit).toBe(qualifies(now) ? 1613 : null);
      expect(provisional_merit).toBe(now < 30 * DAY_MS && !qualifies(now) ? 1613 : null);
      if (provisional_merit) expect(relist_at).toBe(30 * DAY_MS);
      if (qualifies(now)) expect([qualifies(relist_at - 1), qualifies(relist_at)]).toEqual([true, false]);
    }),
  );
});
