import { expect, test } from 'vitest';
import { TOURNAMENT_RULES } from '../../rules/ruleset.ts';
import { openSite } from '../testing/site.fixture.ts';
import { sitDown, startGame, startSlowGame } from '../testing/visitor.fixture.ts';

const site = await openSite({ SENK_RATE_LIMITS: 'off' }, { second: {} });

/** Each step is sent twice, over HTTP, by whoever the snapshot says must act. */
async function take(id, players, script) {
  const path = `/api/games/${id}`;
  let game = await players[0].ok(path);
  for (const word of script.split(' ')) {
    const actor = players.find((player) => player.id === game.toAct);
    const message = /\d/.test(word)
      ? { type: 'move', ply: game.moves.length, point: word }
      : { type: 'choose', choice: word };
    await actor.ok(`${path}/messages`, message);
    game = await actor.ok(`${path}/messages`, message);
  }
  return game;
}

test.concurrent('the chooser takes X, and their clock, connection and result follow them; a six does not win', async () => {
  const [opener, chooser] = [await site.guest(), await site.guest()];
  const clock = { initialMs: 600_000, incrementMs: 100_000 };
  const { id, x, o } = await startGame(opener, chooser, { ...TOURNAMENT_RULES, clock });
  expect(x.game).toMatchObject({ ...TOURNAMENT_RULES, choices: [], toAct: opener.id });
  expect(await o.refusal({ type: 'choose', choice: 'x' })).toBe('out-of-turn');
  const players = [opener, chooser];
  const asked = await take(id, players, 'c3 c12 d3');
  expect(asked.countdowns.map(({ kind, side }) => `${kind} ${side}`)).toEqual(['start o', 'time o']);
  expect(await o.refusal({ type: 'move', ply: 3, point: 'a1' })).toBe('choice-due');

  await x.close();
  await o.state(({ version }) => version > asked.version);
  const chosen = await take(id, players, 'x');
  expect(chosen).toMatchObject({ players: { x: { id: chooser.id }, o: { id: opener.id } }, toAct: opener.id });
  expect(chosen.countdowns[0]).toMatchObject({ kind: 'away', side: 'o' });
  await opener.join(id);
  expect((await take(id, players, 'd12 e3 e12 g3 a15 h3 f12 f3')).result).toBeNull();
  expect(await take(id, players, 'g12')).toMatchObject({ result: { winner: 'o', reason: 'five' }, toAct: null });
  expect((await opener.ok('/api/me/games')).games).toMatchObject([
    { ...TOURNAMENT_RULES, players: { o: { id: opener.id } } },
  ]);

  for (const player of players) await player.ok(`/api/games/${id}/messages`, { type: 'rematch', action: 'offer' });
  const { rematch } = await opener.ok(`/api/games/${id}`);
  expect(await opener.ok(`/api/games/${rematch.gameId}`)).toMatchObject({ ...TOURNAMENT_RULES, toAct: chooser.id });
});

test.concurrent('a slow game lists whoever must act, and is aborted by a resignation until both have', async () => {
  const players = [await site.guest(), await site.guest()];
  const turns = async () =>
    Promise.all(players.map(async (player) => (await player.ok('/api/me/turns')).games[0].yourTurn));
  const early = await startSlowGame(...players, { opening: 'swap2' });
  await take(early.id, players, 'a1 b2 c3');
  expect((await early.send(players[0], { type: 'resign' })).result.reason).toBe('aborted');

  const { id } = await startSlowGame(...players, { opening: 'swap2' });
  for (const [script, expected] of [
    ['a1', [false, true]],
    ['b2 c3 two-more d4', [true, false]],
    ['e5 o', [false, true]],
    ['f6', [true, false]],
  ]) {
    await take(id, players, script);
    expect(await turns(), script).toEqual(expected);
  }
});

test.concurrent('tournament rules have their own pool, rating, leaderboard and turns to open; other mixtures are casual', async () => {
  const players = [await site.account(), await site.account()];
  const [a, b] = players;
  expect((await a.request('/api/challenges', { rated: true, clock: null, rule: 'exact' })).body.message).toContain(
    'casual',
  );
  const lobbies = [await a.connect('/api/lobby/socket'), await b.connect('/api/lobby/socket')];
  const seek = { type: 'seek', pool: '5+3', rated: true };
  expect(await lobbies[0].refusal({ ...seek, opening: 'swap2' })).toBe('malformed');

  const openers = [];
  for (const choice of ['x', 'o']) {
    lobbies[0].send({ ...seek, ...TOURNAMENT_RULES });
    lobbies[1].send(seek);
    await lobbies[1].until(({ waiting }) => waiting?.length === 2 && waiting.some(({ rule }) => rule === 'exact'));
    lobbies[1].send({ ...seek, ...TOURNAMENT_RULES });
    const [{ gameId }] = await Promise.all(lobbies.map((lobby) => lobby.next('paired')));
    openers.push((await sitDown(gameId, a, b)).playerX.id);
    await take(gameId, players, `a1 b2 c3 ${choice}`);
    await b.ok(`/api/games/${gameId}/messages`, { type: 'resign' });
  }
  expect(openers.sort()).toEqual([a.id, b.id].sort());
  const { rating, swap2Rating, ratings } = await a.ok(`/api/players/${a.name}`);
  expect([rating.value, ratings, swap2Rating.value > 1600]).toEqual([1500, [], true]);
  const board = async (name) =>
    (await a.ok(`/api/leaderboards/${name}`)).top.map((entry) => [entry.name, entry.rating]);
  expect(await board('swap2_provisional')).toEqual([
    [a.name, Math.round(swap2Rating.value)],
    [b.name, expect.any(Number)],
  ]);
  expect(await board('provisional')).toEqual([]);
});
