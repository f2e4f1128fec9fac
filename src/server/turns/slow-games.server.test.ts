import { expect, test } from 'vitest';
import { DAY_MS } from '../../online/fair-play.ts';
import { openSite } from '../testing/site.fixture.ts';
import { SLOW, startGame, startSlowGame, X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({ SENK_RATE_LIMITS: 'off' }, { second: {} });

const guests = (count) => Promise.all(Array.from({ length: count }, site.guest));
const update = (player, known = {}) => player.ok('/api/me/turns', { known });

test.concurrent('whoever accepts moves at once, a move sent twice is played once, and the result waits to be seen', async () => {
  const [a, b, stranger] = await guests(3);
  const { id, path, play } = await startSlowGame(a, b);
  const first = { ply: 0, point: 'h8' };
  expect(await a.refusal(`${path}/moves`, first)).toBe('409 out-of-turn');
  expect(await stranger.refusal(`${path}/moves`, first)).toBe('403 not-a-player');
  expect(await site.visitor().refusal(`${path}/moves`, first)).toBe('401 signed-out');
  for (const game of await Promise.all([first, first].map((move) => b.ok(`${path}/moves`, move))))
    expect(game).toMatchObject({
      moves: ['h8'],
      daysPerMove: 3,
      clock: null,
      countdowns: [{ kind: 'start', side: 'o' }],
    });
  expect(await b.refusal(`${path}/moves`, { ply: 0, point: 'a1' })).toBe('409 out-of-turn');

  const { games } = await a.ok('/api/me/turns');
  expect(games).toEqual([{ id, yourTurn: true, dueAt: expect.closeTo(Date.now() + 3 * DAY_MS, -6) }]);
  expect((await a.ok('/api/me')).playing).toEqual([]);
  expect((await a.ok('/api/games')).games.map((game) => game.id)).not.toContain(id);
  const { snapshots } = await update(a);
  expect((await update(a, { [id]: snapshots[0].version })).snapshots).toEqual([]);

  // Coming and going changes nothing.
  await (await a.join(id)).close();
  expect((await a.ok(path)).version).toBe(snapshots[0].version);

  expect((await play(X_WINS.slice(2))).result).toEqual({ winner: 'x', reason: 'five' });
  expect((await b.ok(`${path}/moves`, { ply: 8, point: 'l8' })).moves).toHaveLength(9);
  expect(await update(b)).toMatchObject({ games: [], unseen: [] });
  expect(await update(a)).toMatchObject({ games: [], unseen: [id], snapshots: [{ id, result: { winner: 'x' } }] });
  await a.ok(`${path}/seen`, {});
  expect((await update(a)).unseen).toEqual([]);
  expect((await a.ok('/api/me/games')).games).toMatchObject([{ id, daysPerMove: 3 }]);
});

test.concurrent('a live game takes moves over HTTP too, and a slow game leaves its players free for one', async () => {
  const [a, b] = await guests(2);
  const lobby = await a.connect('/api/lobby/socket');
  lobby.send({ type: 'seek', pool: '10+5', rated: false });
  await lobby.until(({ waiting }) => waiting?.some(({ player }) => player.id === a.id));
  await startSlowGame(a, b);
  (await b.connect('/api/lobby/socket')).send({ type: 'seek', pool: '10+5', rated: false });
  const { gameId } = await lobby.next('paired');
  const watched = await a.join(gameId);
  expect(watched.game.daysPerMove).toBeUndefined();
  await (watched.game.players.x.id === a.id ? a : b).ok(`/api/games/${gameId}/moves`, { ply: 0, point: 'h8' });
  await watched.state(({ moves }) => moves.length === 1);
});

test.concurrent('phrases, draws and rematches wait for the player who is away', async () => {
  const [a, b] = await guests(2);
  const { id, path, play, send } = await startSlowGame(a, b, { daysPerMove: 14 });
  await send(b, { type: 'say', phrase: 'hello' });
  await play('h8i9');
  await send(b, { type: 'say', phrase: 'nice' });
  await send(b, { type: 'draw', action: 'offer' });
  expect(await a.ok(path)).toMatchObject({ said: [{ side: 'x', phrase: 'nice', ply: 2 }], drawOffer: 'x' });
  expect((await send(a, { type: 'draw', action: 'accept' })).result.reason).toBe('agreed');
  await b.ok(`${path}/seen`, {});
  await send(a, { type: 'rematch', action: 'offer' });
  expect(await update(b)).toMatchObject({ unseen: [id], snapshots: [{ rematch: { state: 'offered', side: 'o' } }] });
  await startGame(a, await site.guest());
  const offers = await Promise.all([1, 2].map(() => send(b, { type: 'rematch', action: 'offer' })));
  expect(offers[1].rematch).toEqual(offers[0].rematch);
  expect((await a.ok('/api/me/turns')).games).toMatchObject([{ id: offers[0].rematch.gameId, yourTurn: true }]);
  expect((await a.ok(`/api/games/${offers[0].rematch.gameId}`)).daysPerMove).toBe(14);
});

test.concurrent('slow games have a rating of their own, and share out X from their start', async () => {
  const [a, b] = await Promise.all([site.account(), site.account()]);
  const [first, second] = [await startSlowGame(a, b, { rated: true }), await startSlowGame(a, b, { rated: true })];
  expect((await a.ok(second.path)).players.x.id).toBe(a.id);
  expect((await first.play(X_WINS)).ratingChange).toEqual({ x: 162, o: -162 });
  expect(await b.ok(`/api/players/${b.name}`)).toMatchObject({
    rating: { value: 1500 },
    slowRating: { value: expect.closeTo(1662, 0) },
    ratings: [],
    results: { x: { won: 1 } },
  });
  expect((await b.ok('/api/leaderboards/provisional')).own).toBeNull();
  expect((await a.ok(second.path)).players.o.rating).toBe(1662);

  await second.play('h8i9');
  const download = await a.ok('/api/me/export');
  expect(download.games.map(({ daysPerMove }) => daysPerMove)).toEqual([3, 3]);
  expect(download).toMatchObject({ player: { slowRating: { provisional: true } }, unseenGames: [first.id] });
  await a.ok('/api/me/delete', { password: 'a long secret' });
  expect((await b.ok(second.path)).result).toEqual({ winner: 'o', reason: 'resigned' });
});

test.concurrent('a player has at most 50 going, listed with their own turns first', async () => {
  const [a, b, c] = await guests(3);
  const games = await Promise.all(
    Array.from({ length: 50 }, (_, index) =>
      startSlowGame(a, b, { daysPerMove: 1 + (index % 14), side: index % 2 ? 'x' : 'o' }),
    ),
  );
  await expect(startSlowGame(c, a)).rejects.toThrow('429 {"code":"too-many-games"');
  await expect(startSlowGame(a, c)).rejects.toThrow('409 {"code":"opponent-busy"');
  const turns = (await a.ok('/api/me/turns')).games;
  expect(turns.map(({ yourTurn }) => yourTurn)).toEqual(games.map((_, index) => index < 25));
  const due = turns.slice(0, 25).map(({ dueAt }) => dueAt);
  expect(due).toEqual([...due].sort((x, y) => x - y));
  expect((await a.request('/api/me/turns', { known: {} })).headers.get('content-encoding')).toBe('gzip');
  await games[0].send(a, { type: 'resign' });
  await startSlowGame(c, a);
});

test.concurrent.each([
  { daysPerMove: 0 },
  { daysPerMove: 15 },
  { daysPerMove: 1.5 },
  { clock: { initialMs: 60_000, incrementMs: 0 } },
  { daysPerMove: null, reusable: true },
  { reusable: true, listed: true },
])('a challenge with %j is refused', async (terms) => {
  expect(await (await site.guest()).refusal('/api/challenges', { ...SLOW, ...terms })).toBe('400 malformed');
});
