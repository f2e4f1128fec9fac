import { describe, expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({ SENK_FIRST_MOVE_SECONDS: '20' }, { second: {} });
const CASUAL = { rated: false, clock: null };

async function seek(player, pool, rated = false) {
  const lobby = await player.connect('/api/lobby/socket');
  lobby.send({ type: 'seek', pool, rated });
  return lobby;
}

async function pair(a, b, pool, rated) {
  const lobbies = [await seek(a, pool, rated), await seek(b, pool, rated)];
  const [{ gameId }] = await Promise.all(lobbies.map((lobby) => lobby.next('paired')));
  await Promise.all(lobbies.map((lobby) => lobby.close()));
  return sitDown(gameId, a, b);
}

// Tests that run together each keep to a pool of their own.
describe.concurrent('pairing', () => {
  test('one account in two tabs is paired neither with itself nor twice', async () => {
    const [player, other, third] = [await site.guest(), await site.guest(), await site.guest()];
    const first = await seek(player, '1+0');
    await first.until(({ waiting }) => waiting?.some((entry) => entry.player.id === player.id));
    const second = await seek(player, '1+0');
    await first.next('replaced');
    await Promise.all([seek(other, '1+0'), seek(third, '1+0')]);
    const { gameId } = await second.next('paired');
    expect(await second.refusal({ type: 'seek', pool: '1+0', rated: false })).toBe('already-playing');
    expect((await player.ok('/api/me')).playing).toEqual([gameId]);
    const { players, control } = await player.ok(`/api/games/${gameId}`);
    expect(players.x.id).not.toBe(players.o.id);
    expect(control).toEqual({ initialMs: 60_000, incrementMs: 0 });
  });

  test('rated play is for accounts', async () => {
    const guest = await site.guest();
    expect((await (await seek(guest, '5+3', true)).next('error')).code).toBe('account-needed');
    expect((await (await seek(site.visitor(), '5+3')).next('error')).code).toBe('signed-out');
    expect(await guest.refusal('/api/challenges', { ...CASUAL, rated: true })).toBe('403 account-needed');
    const { id } = await (await site.account()).ok('/api/challenges', { ...CASUAL, rated: true });
    expect(await guest.refusal(`/api/challenges/${id}/accept`, {})).toBe('403 account-needed');
  });

  test('a refused seek ends the one before it', async () => {
    const guest = await site.guest();
    const lobby = await seek(guest, '10+5');
    const isListed = ({ waiting }) => waiting?.some(({ player }) => player.id === guest.id);
    await lobby.until(isListed);
    expect(await lobby.refusal({ type: 'seek', pool: '10+5', rated: true })).toBe('account-needed');
    await (await site.visitor().connect('/api/lobby/socket')).until((news) => !isListed(news));
  });

  test('an abort changes no rating, gives the dodger O again, and when repeated earns a wait', async () => {
    const players = [await site.account(), await site.account()];
    const dodgers = [];
    for (let round = 0; round < 2; round++) {
      const { o, playerO } = await pair(...players, '3+2', true);
      o.send({ type: 'resign' });
      expect((await o.ended()).result).toEqual({ winner: null, reason: 'aborted' });
      dodgers.push(playerO);
    }
    expect(dodgers[1]).toBe(dodgers[0]);
    expect((await dodgers[0].ok('/api/me')).rating).toMatchObject({ value: 1500, deviation: 350 });
    expect((await (await seek(dodgers[0], '3+2', true)).next('delayed')).ms).toBeLessThanOrEqual(30_000);
  });

  test('looking at a challenge accepts nothing; one person accepts, once; and the game waits for both', async () => {
    const [sender, ...friends] = [await site.guest(), await site.guest(), await site.guest()];
    const { id } = await sender.ok('/api/challenges', { ...CASUAL, side: 'o' });
    expect((await fetch(`${site.url}/challenge/${id}`)).status).toBe(200);
    expect(await friends[0].ok(`/api/challenges/${id}`)).toMatchObject({ gameId: null, sender: { id: sender.id } });
    expect(await sender.refusal(`/api/challenges/${id}/accept`, {})).toBe('409 own-challenge');
    const responses = await Promise.all(friends.map((friend) => friend.request(`/api/challenges/${id}/accept`, {})));
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 409]);
    const friend = friends[responses.findIndex(({ status }) => status === 200)];
    const { gameId } = await friend.ok(`/api/challenges/${id}/accept`, {});
    expect((await friend.join(gameId)).game).toMatchObject({
      players: { o: { id: sender.id } },
      countdowns: [{ kind: 'meeting' }],
    });
    expect((await sender.join(gameId)).game.countdowns).toMatchObject([{ kind: 'start', side: 'x' }]);
  });

  test('open challenges and sockets are limited, and a cancelled challenge is gone', async () => {
    const sender = await site.guest();
    const made = await Promise.all(Array.from({ length: 12 }, () => sender.request('/api/challenges', CASUAL)));
    expect(made.filter(({ body }) => body.code === 'too-many-challenges')).toHaveLength(2);
    const [{ id }] = (await sender.ok('/api/challenges')).challenges;
    expect(await (await site.guest()).refusal(`/api/challenges/${id}/cancel`, {})).toBe('404 not-found');
    await sender.ok(`/api/challenges/${id}/cancel`, {});
    expect(await sender.refusal(`/api/challenges/${id}`)).toBe('404 not-found');
    const pinned = sender.on(site.at(0));
    for (let count = 0; count < 20; count++) await pinned.connect('/api/lobby/socket');
    await expect(pinned.connect('/api/lobby/socket')).rejects.toThrow('429');
  });

  test('a class of 40 behind one address signs up and plays inside the limits', { timeout: 180_000 }, async () => {
    const school = await openSite();
    const enrol = async (name) => (await school.guest()).enter('/api/signup', { name, password: 'a long secret' });
    const desks = Array.from({ length: 20 }, async (_, desk) => {
      const pupils = [await enrol(`Left ${desk}`), await enrol(`Right ${desk}`)];
      for (const pupil of pupils) await pupil.connect('/api/lobby/socket');
      return (await (await startGame(...pupils, { rated: true })).play(X_WINS)).result.reason;
    });
    expect(await Promise.all(desks)).toEqual(Array(20).fill('five'));
  });
});
