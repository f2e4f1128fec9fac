// Getting back into an account, and not being kept out of it.

import { scryptSync } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { openDatabase } from '../platform/database/open.ts';
import { command, newStorage, openSite } from '../testing/site.fixture.ts';

const password = 'a long secret';

/** With accounts whose hashes are cheap to guess at. */
async function storageWith(names) {
  const storage = await newStorage();
  const password_hash = `scrypt$16$8$1$salt$${scryptSync(password, 'salt', 32, { N: 16 }).toString('hex')}`;
  const db = await openDatabase(storage);
  const rows = names.map((name) => ({ id: name, name, name_key: name, password_hash, created_at: 1 }));
  await db.insertInto('players').values(rows).execute();
  await db.destroy();
  return storage;
}

const storage = await storageWith(['victim', 'sharer']);
const site = await openSite({ SENK_TRUST_PROXY: '127.0.0.1' }, { second: {}, storage });
const login = (name) => site.visitor().enter('/api/login', { name, password });
const isReminded = async (player) => (await player.ok('/api/me')).recoveryCodeUnconfirmed;
const recover = (name, code, at = site) =>
  at.visitor().request('/api/recover', { name, code, password: 'another secret' });
const times = (count, task) => Promise.all(Array.from({ length: count }, task));

describe.concurrent('an account', () => {
  test('is reminded of each new recovery code until it is confirmed, and nobody else is told', async () => {
    const player = await site.account();
    expect([player.recoveryCodeUnconfirmed, await isReminded(await site.guest())]).toEqual([true, undefined]);
    expect(await player.ok(`/api/players/${player.name}`)).not.toHaveProperty('recoveryCodeUnconfirmed');
    await player.ok('/api/me/recovery-code/confirm', {});
    expect(await player.refusal('/api/me/recovery-code', { password: 'not the one' })).toBe('401 wrong-password');
    expect(await isReminded(player)).toBe(undefined);

    const { recoveryCode } = await player.ok('/api/me/recovery-code', { password });
    expect(await player.refusal('/api/me/recovery-code/confirm', { code: player.recoveryCode })).toBe('401 wrong-code');
    expect(await isReminded(player)).toBe(true);
    await player.ok('/api/me/recovery-code/confirm', { code: recoveryCode });
    expect((await recover(player.name, player.recoveryCode)).status).toBe(401);
    expect((await recover(player.name, recoveryCode)).status).toBe(200);
    // As after that answer was lost.
    const again = await site.visitor().ok('/api/login', { name: player.name, password: 'another secret' });
    expect(again.recoveryCodeUnconfirmed).toBe(true);
  });

  test('keeps its code, and is not locked, whoever signs up with its name', async () => {
    const { name, recoveryCode } = await site.account();
    const signUp = (typed) => site.visitor().refusal('/api/signup', { name, password: typed });
    const refusals = [await signUp(password), ...(await times(11, () => signUp('another guess')))];
    expect(new Set(refusals)).toEqual(new Set(['409 name-taken']));
    await login(name);
    expect((await recover(name, recoveryCode)).status).toBe(200);
  });

  test('whose password is guessed at stays open to its session and its code', async () => {
    const owner = await login('victim');
    const { name } = owner;
    const guesses = await times(10, () => site.visitor().refusal('/api/login', { name, password: 'wrong guess' }));
    expect(new Set(guesses)).toEqual(new Set(['401 wrong-password']));
    expect(await site.visitor().refusal('/api/login', { name, password })).toBe('429 too-many-attempts');
    const wrongCodes = await times(11, async () => (await recover(name, 'wrong')).body.code);
    expect(wrongCodes.sort()).toEqual(['too-many-attempts', ...Array(10).fill('wrong-code')]);

    const { recoveryCode } = await owner.ok('/api/me/recovery-code', { password });
    expect((await recover(name, recoveryCode)).status).toBe(200);
    await site.visitor().ok('/api/login', { name, password: 'another secret' });
  });

  test('left signed in on a shared computer allows ten guesses there, which lock out nobody else', async () => {
    const shared = await login('sharer');
    const guesses = await times(11, () => shared.refusal('/api/me/delete', { password: 'wrong guess' }));
    expect(guesses.sort()).toEqual([...Array(10).fill('401 wrong-password'), '429 too-many-attempts']);
    const phone = await login('sharer');
    await phone.ok('/api/me/recovery-code', { password });
  });

  test('has its own limit on downloads, which use up no sign-ups', async () => {
    const school = () => site.visitor({ 'x-forwarded-for': '192.0.2.1' });
    const player = await school().enter('/api/guest', {});
    const statuses = [];
    for (let round = 0; round < 34; round++)
      statuses.push(...(await times(10, async () => (await player.request('/api/me/export')).status)));
    expect(statuses[0]).toBe(200);
    // A token may come back at any moment, so not every one of the last is refused.
    expect(statuses.slice(-10)).toContain(429);
    await times(20, () => school().ok('/api/guest', {}));
  });

  test('gets a new code from the operator, while the server runs and while it does not', async () => {
    const own = await openSite({ SENK_LOG: 'info' }, { stdio: 'pipe' });
    const logged = text(own.servers[0].child.stderr);
    const player = await own.account('Ana');
    const reset = async () => (await command(own.storage, 'reset-password', 'ana')).out.trim().split('\n').at(-1);
    await player.ok('/api/me/recovery-code/confirm', {});
    const first = await reset();
    expect([await isReminded(player), (await recover('Ana', first, own)).status]).toEqual([true, 200]);
    await own.stop('SIGTERM');
    expect(await logged).not.toContain(first);
    const second = await reset();
    expect(await command(own.storage, 'reset-password', 'Bob')).toMatchObject({ status: 1, out: '' });
    await own.start();
    expect((await recover('Ana', second, own)).status).toBe(200);
  });
});
