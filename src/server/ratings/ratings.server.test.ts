import { expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { startGame, X_WINS } from '../testing/visitor.fixture.ts';

const O_WINS = 'a1h8a3i8a5j8a7k8a9l8';

test('rated games alternate sides, move ratings, and fill the profile and the leaderboard', async () => {
  const site = await openSite();
  const [ana, bob] = [await site.account('Ana'), await site.account('Bob')];
  const board = () => ana.ok('/api/leaderboards/rating');
  const ids = [];
  for (let round = 0; round < 22; round++) {
    const game = await startGame(ana, bob, { rated: true, side: 'x' });
    // Who has X first in each two games is left to chance, so Ana wins both of the last two to be sure of the lead.
    const { ratingChange } = await game.play(round >= 20 && game.playerO === ana ? O_WINS : X_WINS);
    ids.unshift(game.id);
    await Promise.all([game.x.close(), game.o.close()]);
    if (round > 0) continue;
    expect(ratingChange).toEqual({ x: 162, o: -162 });
    const { top } = await ana.ok('/api/leaderboards/provisional');
    expect(top.map(({ place, rating }) => `${place} ${rating}`)).toEqual(['1 1662', '2 1338']);
    expect(await board()).toEqual({ top: [], own: null });
  }

  const profile = await bob.ok('/api/players/ana');
  expect(profile.results).toEqual({ x: { won: 11, drawn: 0, lost: 0 }, o: { won: 1, drawn: 0, lost: 10 } });
  expect([profile.ratings.length, profile.ratings[0], profile.ratings.at(-1)]).toEqual([
    23,
    1500,
    Math.round(profile.rating.value),
  ]);
  expect(profile.ratingDates).toHaveLength(23);
  expect(profile.ratingDates).toEqual(profile.ratingDates.toSorted());
  expect(profile.ratingDates[0]).toBeGreaterThanOrEqual(profile.joinedAt);
  const first = await bob.ok('/api/players/ana/games');
  const second = await bob.ok(`/api/players/ana/games?before=${first.next}`);
  expect([[...first.games, ...second.games].map(({ id }) => id), second.next]).toEqual([ids, null]);

  // Each has met one opponent, however often, and a casual game adds none.
  const others = await Promise.all([1, 2, 3, 4].map(() => site.account()));
  await (await startGame(ana, others[3])).play(X_WINS);
  for (const other of others) {
    expect(await board()).toEqual({ top: [], own: null });
    for (const player of [ana, bob]) {
      const game = await startGame(player, other, { rated: true });
      await game.play((game.playerX === player) === (player === ana) ? X_WINS : O_WINS);
    }
  }
  const { top, own } = await board();
  expect(top.map(({ place, name }) => `${place} ${name}`)).toEqual(['1 Ana', '2 Bob']);
  const provisional = await ana.ok('/api/leaderboards/provisional');
  expect(provisional.own).toBeNull();
  expect(provisional.top.map(({ name }) => name).sort()).toEqual(others.map(({ name }) => name).sort());
  expect(top[0].rating).toBeGreaterThan(top[1].rating);
  expect(own).toEqual(top[0]);

  // Ana has been away for a month. Bob's ten idle days take his deviation past 110.
  await site.stop();
  await site.query(`update players set rated_at = rated_at - ${31 * 86_400_000} where name = 'Ana'`);
  await site.query(`update players set deviation = 109.3, rated_at = rated_at - ${10 * 86_400_000} where name = 'Bob'`);
  await site.query('update players set relist_at = 0');
  await site.start();
  await expect.poll(board, { timeout: 20_000 }).toEqual({ top: [], own: null });
  expect((await bob.ok('/api/me')).rating.provisional).toBe(true);
});
