import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openTimedSite } from '../../testing/time.fixture.ts';
import { LIMITS } from './limits.ts';
import { RateLimiter } from './rate-limiter.ts';
import { SharedRateLimiter } from './shared-rate-limiter.ts';

test('a limiter allows just what a bucket of tokens would', () => {
  const rates = fc.record({ burst: fc.integer({ min: 1, max: 8 }), perMinute: fc.constantFrom(1, 6, 60, 600) });
  fc.assert(
    fc.property(
      rates,
      fc.array(fc.constantFrom(0, 0, 1, 99, 100, 1000, 9999, 60_000), { size: 'medium' }),
      (rate, gaps) => {
        // In sixty-thousandths of a token, so that all is whole.
        let [now, tokens] = [0, rate.burst * 60_000];
        const limiter = new RateLimiter(rate, () => now);
        for (const gap of gaps) {
          now += gap;
          tokens = Math.min(rate.burst * 60_000, tokens + gap * rate.perMinute);
          expect(limiter.take()).toBe(tokens >= 60_000);
          if (tokens >= 60_000) tokens -= 60_000;
        }
      },
    ),
  );
});

test('an empty bucket stays empty however many other keys come', () => {
  const limiter = new RateLimiter({ burst: 1, perMinute: 1 }, () => 0);
  for (let key = 0; key < 5000; key++) expect(limiter.take(String(key))).toBe(true);
  expect(limiter.take('0')).toBe(false);
});

test('processes that take at once share one bucket, which refills and takes refunds', async () => {
  const site = await openTimedSite();
  const processes = [await site.startProcess(), await site.startProcess()];
  const limiters = processes.map(({ store }) => new SharedRateLimiter(store, 'attemptsPerSession'));
  const takeAll = async (key) => {
    const taken = await Promise.all(Array.from({ length: 14 }, (_, index) => limiters[index % 2].take(key)));
    return taken.filter(Boolean).length;
  };
  const { burst } = LIMITS.attemptsPerSession;
  expect([await takeAll('a'), await takeAll('a'), await takeAll('b')]).toEqual([burst, 0, burst]);
  await site.pass(120_000);
  await limiters[0].refund('a');
  expect(await takeAll('a')).toBe(3);
});
