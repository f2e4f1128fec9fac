import fc from 'fast-check';
import { expect, test } from 'vitest';
import { log } from '../reporting/log.ts';
import { SiteClock } from './site-clock.ts';

log.level = 'silent';

const START = 1_800_000_000_000;
const HOUR = 3_600_000;

/** A database whose date can be set, and processes that read it. `elapsed` is the true time. */
function newWorld() {
  const world = {
    elapsed: 0,
    error: 0,
    leases: [],
    async start() {
      const process = { slept: 0, lagMs: 0 };
      const read = async () => {
        const date = START + world.elapsed + world.error;
        world.elapsed += process.lagMs;
        return { date, leases: world.leases };
      };
      const clock = new SiteClock(read, () => world.elapsed - process.slept);
      const renew = async () => {
        const skew = await clock.sync();
        world.leases = [{ taken_at: 0, alive_at: clock.now(), ended_at: null, skew }];
      };
      await renew();
      return Object.assign(process, { renew, now: () => clock.now() - START, date: () => clock.date() - START });
    },
  };
  return world;
}

test('through any jumps of the date, processes that come and go keep true time, and know the date', () => {
  const jump = fc.constantFrom(0, 0, 1000, -1000, -45_000, HOUR, -HOUR, 20_000 * HOUR, -200_000 * HOUR);
  const steps = fc.array(fc.record({ ms: fc.nat(5000), jump, isReplaced: fc.boolean() }), { maxLength: 20 });
  return fc.assert(
    fc.asyncProperty(steps, async (script) => {
      const world = newWorld();
      const processes = [await world.start(), await world.start()];
      for (const { ms, jump, isReplaced } of script) {
        world.elapsed += ms;
        world.error += jump;
        for (const process of processes) await process.renew();
        if (isReplaced) processes.splice(0, 2, processes[1], await world.start());
        for (const { now, date } of processes)
          expect([now(), date()]).toEqual([world.elapsed, world.elapsed + world.error]);
      }
    }),
  );
});

test('time that passes with no process counts, and a date set back meanwhile takes no time back', async () => {
  const world = newWorld();
  await world.start();
  world.elapsed += HOUR;
  expect((await world.start()).now()).toBe(HOUR);
  world.error -= 5 * HOUR;
  expect(Math.abs((await world.start()).now() - HOUR)).toBeLessThanOrEqual(1);
});

test('a date that is years behind for one run, and right for the next, ages nothing', async () => {
  const world = newWorld();
  await world.start();
  for (const error of [-26_000 * HOUR, 0]) {
    world.elapsed += HOUR;
    world.error = error;
    const { now } = await world.start();
    expect(Math.abs(now() - (error === 0 ? 2 * HOUR : 0))).toBeLessThanOrEqual(1);
  }
});

test('a slow answer is not taken for a jump, and drift is followed', async () => {
  const world = newWorld();
  const process = await world.start();
  for (const lagMs of [3000, 0, 900, 0]) {
    process.lagMs = lagMs;
    await process.renew();
    expect(process.now()).toBe(world.elapsed);
  }
  for (let round = 0; round < 100; round++) {
    world.elapsed += 250;
    world.error += 10;
    await process.renew();
  }
  expect(process.now()).toBe(world.elapsed + 1000);
});

test('a process whose machine slept takes up the time of those that went on', async () => {
  const world = newWorld();
  const [sleeper, other] = [await world.start(), await world.start()];
  world.elapsed += HOUR;
  sleeper.slept += HOUR;
  await other.renew();
  await sleeper.renew();
  expect([sleeper.now(), other.now()]).toEqual([HOUR, HOUR]);
});
