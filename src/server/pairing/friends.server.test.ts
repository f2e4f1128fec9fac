import { expect, test, vi } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { SLOW, startSlowGame, X_WINS } from '../testing/visitor.fixture.ts';

const HOSTILE = `"><script>'&$&`;

const site = await openSite({ SENK_RATE_LIMITS: 'off' }, { second: {} });
const ana = await site.account('Anaïs');

const guests = (count) => Promise.all(Array.from({ length: count }, site.guest));
const make = async (sender, terms) => (await sender.ok('/api/challenges', { ...SLOW, ...terms })).id;
const accept = (id) => `/api/challenges/${id}/accept`;
const waitingFor = async (player) => (await player.ok('/api/me/turns', { known: {} })).challenges;

test.concurrent('a nickname follows the rules for names, marks its guest, and is kept from nobody', async () => {
  const refusal = (nickname) => site.visitor().refusal('/api/guest', { nickname });
  expect(await Promise.all(['', 'x', 'a\0b', 'Guest#12', 'ANAÏS', 'Invité 7'].map(refusal))).toEqual([
    ...Array(4).fill('400 bad-name'),
    ...Array(2).fill('409 name-taken'),
  ]);
  const [a, b] = [await site.visitor().enter('/api/guest', { nickname: ' Ti  Jo ' }), await site.guest()];
  expect(a).toMatchObject({ name: 'Ti Jo', guest: true });
  const { path } = await startSlowGame(a, b);
  expect(await b.ok('/api/guest', { nickname: 'Ti Jo' })).toMatchObject({ id: b.id, name: 'Ti Jo' });
  const expectRenamed = async () =>
    expect((await a.ok(path)).players.x).toEqual({ id: b.id, name: 'Ti Jo', nickname: true });
  await vi.waitFor(expectRenamed, { timeout: 30_000 });
  expect((await ana.ok('/api/guest', { nickname: 'Other' })).name).toBe('Anaïs');
});

test.concurrent('one link gives each taker a game of their own, until its owner withdraws it', async () => {
  const [owner, a, b, late] = await guests(4);
  const id = await make(owner, { reusable: true });
  expect(await make(owner, { reusable: true })).toBe(id);
  const taken = await Promise.all([a, a, b].map((taker) => taker.ok(accept(id), {})));
  expect(taken[1]).toEqual(taken[0]);
  expect((await owner.ok('/api/me/turns')).games).toHaveLength(2);
  const seen = await Promise.all([owner, a, late].map((viewer) => viewer.ok(`/api/challenges/${id}`)));
  expect(seen.map(({ gameId }) => gameId)).toEqual([null, taken[0].gameId, null]);
  expect(await a.refusal(`/api/challenges/${id}/cancel`, {})).toBe('404 not-found');
  await owner.ok(`/api/challenges/${id}/cancel`, {});
  expect(await late.refusal(accept(id), {})).toBe('404 not-found');
  expect((await a.ok('/api/me/turns')).games).toHaveLength(1);
});

test.concurrent('an open slow game is listed until one player takes it', async () => {
  const [owner, a, b] = await guests(3);
  const ids = await Promise.all([1, 2, 3].map((daysPerMove) => make(owner, { listed: true, daysPerMove })));
  expect(await owner.refusal('/api/challenges', { ...SLOW, listed: true, daysPerMove: 4 })).toBe(
    '429 too-many-challenges',
  );
  const listed = async (viewer) => (await viewer.ok('/api/lobby/challenges')).challenges.map(({ id }) => id).sort();
  const answers = await Promise.all([a, b].map((taker) => taker.request(accept(ids[0]), {})));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await listed(site.visitor())).toEqual(ids.slice(1).sort());
  await owner.ok('/api/me/blocks', { playerId: a.id, blocked: true });
  expect(await listed(a)).toEqual([]);
});

test.concurrent('a player is found by name, challenged, and may decline', async () => {
  const [sender, stranger] = await guests(2);
  const find = async (name) => (await sender.ok(`/api/players?name=${encodeURIComponent(name)}`)).players;
  expect(await find(' aNA')).toEqual([{ id: ana.id, name: 'Anaïs', rating: 1500, provisional: true }]);
  for (const name of ['', 'a%', 'a\0', 'Guest#']) expect(await find(name)).toEqual([]);
  for (const to of ['', 'nobody'])
    expect(await sender.refusal('/api/challenges', { ...SLOW, to })).toBe('404 not-found');
  expect(await ana.refusal('/api/challenges', { ...SLOW, to: 'Anaïs' })).toBe('409 own-challenge');

  const id = await make(sender, { to: 'anaïs' });
  expect(await make(sender, { to: 'Anaïs' })).toBe(id);
  expect(await waitingFor(ana)).toMatchObject([{ id, sender: { id: sender.id }, daysPerMove: 3 }]);
  expect(await stranger.refusal(accept(id), {})).toBe('403 not-invited');
  expect(await stranger.refusal(`/api/challenges/${id}/decline`, {})).toBe('404 not-found');
  for (const _ of [1, 2]) await ana.ok(`/api/challenges/${id}/decline`, {});
  expect(await ana.refusal(accept(id), {})).toBe('409 challenge-declined');
  expect([await waitingFor(ana), (await sender.ok('/api/challenges')).challenges]).toEqual([[], []]);
  expect(await waitingFor(sender)).toMatchObject([{ id, declined: true }]);
});

test.concurrent('a block stops challenges, links, rematches and pairing, both ways, and follows a guest into an account', async () => {
  const [a, b, c] = await guests(3);
  const game = await startSlowGame(a, b);
  const opponents = (player) => player.ok('/api/me/opponents');
  expect((await opponents(a)).recent).toMatchObject([{ player: { id: b.id }, score: { won: 0, drawn: 0, lost: 0 } }]);
  await game.play(X_WINS);
  expect((await opponents(a)).recent).toEqual([
    { player: { id: b.id, name: b.name }, score: { won: 0, drawn: 0, lost: 1 } },
  ]);
  const link = await make(a, { reusable: true });
  await make(b, { toId: a.id });
  await game.send(b, { type: 'rematch', action: 'offer' });

  for (const _ of [1, 2]) await a.ok('/api/me/blocks', { playerId: b.id, blocked: true });
  expect(await a.refusal('/api/me/blocks', { playerId: a.id, blocked: true })).toBe('404 not-found');
  expect(await waitingFor(a)).toEqual([]);
  expect(await opponents(b)).toEqual({ recent: [], blocked: [] });
  expect(await b.refusal(accept(link), {})).toBe('403 blocked');
  expect(await a.refusal(`${game.path}/messages`, { type: 'rematch', action: 'offer' })).toBe('403 blocked');
  await game.send(a, { type: 'rematch', action: 'decline' });
  expect((await b.ok('/api/me/turns', { known: {} })).unseen).toEqual([game.id]);
  expect(await b.refusal(`${game.path}/messages`, { type: 'rematch', action: 'offer' })).toBe('403 blocked');
  const sockets = [];
  for (const player of [a, b, c]) {
    sockets.push(await player.connect('/api/lobby/socket'));
    sockets.at(-1).send({ type: 'seek', pool: '1+0', rated: false, opponent: a.id });
    // The third suits both, and goes to whoever has waited longer. So each seek is listed before the next is sent.
    if (player !== c) await sockets.at(-1).until(({ waiting }) => waiting?.length === sockets.length);
  }
  expect(await sockets[2].next('paired')).toEqual(await sockets[0].next('paired'));

  const account = await site.account();
  await b.enter('/api/login', { name: account.name, password: 'a long secret' });
  expect(await b.refusal('/api/challenges', { ...SLOW, toId: a.id })).toBe('403 blocked');
  expect((await a.ok(`/api/players/${account.name}`)).isBlocked).toBe(true);
  expect((await a.ok('/api/me/export')).blocked).toMatchObject([{ id: account.id }]);
  await a.ok('/api/me/blocks', { playerId: account.id, blocked: false });
  await make(a, { to: account.name });
  await a.ok('/api/me/blocks', { playerId: account.id, blocked: true });
  await b.ok('/api/me/delete', { password: 'a long secret' });
  expect((await opponents(a)).blocked).toEqual([]);
});

test.concurrent('links have previews in the sender’s language, in which a name stays text', async () => {
  const [sender, taker] = [await site.account(HOSTILE), await site.guest()];
  const tagsAt = async (path, headers) => {
    const html = await (await fetch(site.url + path, { headers })).text();
    expect(html.match(/<script/g)).toHaveLength(1);
    const tags = [...html.matchAll(/<meta property="og:([\w:]+)" content="([^"<>]*)">/g)];
    return Object.fromEntries(
      tags.map(([, name, text]) => [name, text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))]),
    );
  };
  const id = await make(sender, { language: 'ht' });
  const tags = await tagsAt(`/challenge/${id}`, { 'accept-language': 'en' });
  expect(tags).toMatchObject({
    title: `${HOSTILE} ba ou yon defi`,
    description: '3 jou pa kou · Amikal. Mòpyon sou Senk.',
  });
  expect((await fetch(tags.image)).headers.get('content-type')).toBe('image/png');
  const { gameId } = await taker.ok(accept(id), {});
  expect((await tagsAt(`/game/${gameId}`)).title).toBe(`${taker.name.replace('Guest#', 'Vizitè ')} – ${HOSTILE}`);
  expect((await tagsAt(`/game/${gameId}?lang=fr`)).locale).toBe('fr_FR');
  const proxied = { 'x-forwarded-proto': 'https', 'x-forwarded-host': 'senk.example' };
  expect(await tagsAt(`/player/${encodeURIComponent(HOSTILE)}?lang=fr`, proxied)).toMatchObject({
    title: `Jouez contre ${HOSTILE}`,
    image: 'https://senk.example/icons/icon-512.png',
  });
  for (const path of ['/challenge/none', '/game/%00', '/player/%00']) expect(await tagsAt(path)).toEqual({});
});
