// The system's date jumps, for the server and for its database. No real clock is set: a preloaded module shifts
// `Date.now`, and a function earlier on the search path stands in for PostgreSQL's `clock_timestamp`.

import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { newFolder, newStorage, openSite, query } from '../../testing/site.fixture.ts';
import { sitDown, startGame } from '../../testing/visitor.fixture.ts';

const HOUR = 3_600_000;
const TWO_YEARS = 2 * 365 * 24 * HOUR;
const CLOCK = { initialMs: 600_000, incrementMs: 0 };
const CASUAL = { rated: false, clock: null };

async function openShiftingSite() {
  const [storage, file] = [await newStorage(), join(newFolder(), 'shift')];
  const shim = `import { readFileSync } from 'node:fs';
    const now = Date.now;
    Date.now = () => now() + Number(readFileSync(${JSON.stringify(file)}, 'utf8'));`;
  writeFileSync(file, '0');
  if (storage.url) {
    await query(
      storage,
      `create table shift as select 0::float8 as ms;
      create function public.clock_timestamp() returns timestamptz language sql
        as 'select pg_catalog.clock_timestamp() + make_interval(secs => ms / 1000) from shift';
      alter database ${storage.name} set search_path = public, pg_catalog`,
    );
  }
  const env = { NODE_OPTIONS: `--import="data:text/javascript,${encodeURIComponent(shim)}"` };
  const site = await openSite(env, { storage });
  const shiftTo = async (ms) => {
    writeFileSync(`${file}.new`, String(ms));
    renameSync(`${file}.new`, file);
    if (storage.url) await query(storage, `update shift set ms = ${ms}`);
  };
  /** Until a running server has seen the jump, and has stored what it saw. */
  const jumpTo = async (ms) => {
    await shiftTo(ms);
    const isSeen = async () =>
      Math.abs((await (await site.guest()).ok('/api/me/export')).player.joinedAt - ms - Date.now()) < 20_000;
    await vi.waitUntil(isSeen, { timeout: 30_000, interval: 200 });
    await sleep(600);
  };
  return Object.assign(site, { shiftTo, jumpTo });
}

async function expectToTimeOut(site) {
  const { o, play } = await startGame(await site.guest(), await site.guest(), {
    clock: { initialMs: 1000, incrementMs: 0 },
  });
  await play('h8i9');
  expect((await o.ended()).result).toEqual({ winner: 'o', reason: 'time' });
}

describe.concurrent('the date', () => {
  test.each([
    ['back', -HOUR],
    ['forward', TWO_YEARS],
  ])('set %s in play, and right again with the server down, costs no game, session or challenge', async (_, ms) => {
    const site = await openShiftingSite();
    const idle = await site.guest();
    const challenge = await (await site.guest()).ok('/api/challenges', CASUAL);
    let game = await startGame(await site.guest(), await site.guest(), { clock: CLOCK });
    await game.play('h8i9');
    const from = performance.now();
    const expectFairPlay = async (pos) => {
      const { result, clock } = await game.play(pos);
      const charged = 2 * CLOCK.initialMs - clock.x - clock.o;
      expect([result, charged < performance.now() - from + 1000]).toEqual([null, true]);
    };
    const restart = async (meanwhile) => {
      await site.stop();
      await meanwhile?.();
      await site.start();
      game = await sitDown(game.id, game.playerX, game.playerO);
    };

    await site.jumpTo(ms);
    await expectFairPlay('a1a2');
    await expectToTimeOut(site);
    // Starting also runs the clean-up.
    await restart();
    await expectFairPlay('b1b2');
    await restart(() => site.shiftTo(0));
    await expectFairPlay('c1c2');
    await expectToTimeOut(site);
    await idle.ok(`/api/challenges/${challenge.id}/accept`, {});
  });

  test('set forward refills no limit; and set back, in play or between two runs, uses none up', async () => {
    const site = await openShiftingSite();
    const guess = () => site.visitor().refusal('/api/login', { name: 'nobody', password: 'wrong guess' });
    await site.jumpTo(-HOUR);
    await Promise.all(Array.from({ length: 9 }, guess));
    await site.jumpTo(0);
    const guesses = await Promise.all(Array.from({ length: 5 }, guess));
    expect(guesses).toContain('429 too-many-attempts');
    await site.stop();
    await site.shiftTo(-270_000);
    await site.start();
    await Promise.all(Array.from({ length: 60 }, site.guest));
  });
});
