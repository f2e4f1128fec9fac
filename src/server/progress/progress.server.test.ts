import { expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';

const PATH = '/api/me/progress';
const entry = (version, data = '') => ({ version, data });
const send = (player, entries, cursor = 0) => player.ok(PATH, { playerId: player.id, cursor, entries });

test('two devices that played apart each get what the other did, and nothing twice', async () => {
  const ana = await (await openSite()).account('Ana');
  const phone = await send(ana, { 'beat.kok.x': entry(1), 'best.run': entry(9), 'puzzle.a1': entry(2) });
  expect(phone).toMatchObject({ entries: {}, hasMore: false });
  const laptop = await send(ana, { 'guide.rules': entry(1), 'best.run': entry(4), 'puzzle.a1': entry(3) });
  expect(laptop.entries).toEqual({ 'beat.kok.x': entry(1), 'best.run': entry(9) });
  const again = await send(ana, {}, phone.cursor);
  expect(again.entries).toEqual({ 'guide.rules': entry(1), 'puzzle.a1': entry(3) });
  expect(await send(ana, { 'best.run': entry(9) }, again.cursor)).toEqual({ ...again, entries: {} });
});

test('uploads that cross lose nothing, and a long history comes a page at a time', async () => {
  const ana = await (await openSite()).account('Ana');
  const batches = Array.from({ length: 8 }, (_, batch) => ({
    ...Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`puzzle.${batch}-${index}`, entry(3)])),
    'best.run': entry(batch),
  }));
  await Promise.all(batches.map((entries) => send(ana, entries)));
  const first = await send(ana, {});
  const second = await send(ana, {}, first.cursor);
  expect([first.hasMore, second.hasMore]).toEqual([true, false]);
  expect({ ...first.entries, ...second.entries }).toEqual(Object.assign({}, ...batches));
});

test('progress is its account’s alone, is in the download, and goes with the account', async () => {
  const site = await openSite();
  const [ana, bob, guest] = [await site.account('Ana'), await site.account('Bob'), await site.guest()];
  const entries = { 'own.1x': entry(1, "2027-01-02 'h8' <b>") };
  await send(ana, entries);
  expect((await send(bob, {})).entries).toEqual({});
  expect(await bob.refusal(PATH, { playerId: ana.id, cursor: 0, entries })).toBe('401 signed-out');
  expect(await guest.refusal(PATH, { playerId: guest.id, cursor: 0, entries })).toBe('403 account-needed');
  expect((await ana.ok('/api/me/export')).progress).toEqual(entries);
  await ana.ok('/api/me/delete', { password: 'a long secret' });
  await site.stop();
  expect(await site.query('select * from progress')).toEqual([]);
});

test('a bad key, version or text is refused, and stores nothing', async () => {
  const ana = await (await openSite()).account('Ana');
  const bad = [{ constructor: entry(1) }, { 'a.b': entry(-1) }, { 'a.b': entry(2 ** 31) }, { 'a.b': entry(1, '\0') }];
  for (const entries of bad)
    expect(await ana.refusal(PATH, { playerId: ana.id, cursor: 0, entries: { 'a.a': entry(1), ...entries } })).toBe(
      '400 malformed',
    );
  expect((await send(ana, {})).entries).toEqual({});
});
