import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openText } from '../../notation/read.ts';
import { TOURNAMENT_RULES } from '../../rules/ruleset.ts';
import { LATE_MS } from '../platform/leases/leases.ts';
import { openSite } from '../testing/site.fixture.ts';
import { download, inPlay, openTournament, several } from '../testing/tournament.fixture.ts';
import { X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({ SENK_RATE_LIMITS: 'off' }, { second: {} });

const meetings = ({ pairings }) => pairings.flatMap(({ x, o }) => (o ? [x, o].sort().join() : []));
const standingOf = ({ standings }, { id }) => standings.find(({ playerId }) => playerId === id);
const abort = (player, { gameId }) => player.ok(`/api/games/${gameId}/messages`, { type: 'resign' });

async function started(count, terms, makePlayer = site.guest) {
  const players = await several(count, () => makePlayer());
  const organiser = await site.account();
  const cup = await openTournament(organiser, players, terms);
  await cup.command('start');
  return { cup, players, organiser };
}

test.concurrent('a Swiss of five runs to its end by itself, with a bye for someone new each round', async () => {
  const { cup, players } = await started(5, { rounds: 3, breakSeconds: 0, name: '=Cup] \\' });
  const end = await cup.playOut();
  expect(end).toMatchObject({ state: 'finished', round: 3, endedEarly: null });
  expect(new Set(meetings(end)).size).toBe(6);
  const byes = end.pairings.filter(({ o }) => o === null);
  expect(byes).toMatchObject([1, 2, 3].map((round) => ({ round, gameId: null, result: 'x' })));
  expect(new Set(byes.map(({ x }) => x)).size).toBe(3);
  for (const player of players)
    expect(standingOf(end, player).score).toBe(end.pairings.filter(({ x }) => x === player.id).length);
  expect(await players[0].refusal(`${cup.path}/join`, {})).toBe('409 tournament-over');

  const csv = (await download(players[0], `${cup.path}/standings.csv`)).trim().split('\r\n');
  expect(csv.slice(1)).toEqual(
    end.standings.map((row) => [row.place, row.name, row.score, row.buchholz, row.sonnebornBerger].join()),
  );
  const file = openText(await download(players[0], `${cup.path}/games.sgf`));
  const games = Array.from({ length: file.count }, (_, game) => file.read({ game }).tree);
  expect(games).toMatchObject([1, 1, 2, 2, 3, 3].map((round) => ({ event: '=Cup] \\', round: `${round}` })));
});

test.concurrent('a Swiss with more rounds than its field allows finishes early, and says why', async () => {
  const { cup } = await started(2, { rounds: 5, breakSeconds: 0 });
  expect(await cup.playOut()).toMatchObject({ state: 'finished', round: 1, endedEarly: 'no-pairing' });
});

test.concurrent("a double round robin has each pair meet from each side, and a late player takes the bye's seat", async () => {
  const { cup, players } = await started(3, { format: 'round-robin', gamesPerRound: 2, breakSeconds: 0 });
  const late = await site.guest();
  await cup.join(late);
  expect(await (await site.guest()).refusal(`${cup.path}/join`, {})).toBe('409 tournament-full');
  const end = await cup.playOut();
  const played = end.pairings.filter(({ gameId }) => gameId).map(({ x, o }) => x + o);
  expect(new Set(played).size).toBe(10);
  for (const a of players) for (const b of players) expect(played.includes(a.id + b.id)).toBe(a !== b);
  expect(standingOf(end, late).score).toBe(2);
});

test.concurrent('an arena pairs again at once but not with the last opponent, and ends when its time is up', async () => {
  const { cup } = await started(3, { format: 'arena', minutes: 10 });
  for (let game = 0; game < 3; game++) await cup.playOpen();
  const met = meetings(await cup.until((state) => state.pairings.length === 4));
  for (const index of [1, 2, 3]) expect(met[index]).not.toBe(met[index - 1]);
  await cup.command('end');
  expect((await cup.playOut()).pairings).toHaveLength(4);

  const short = await started(0, { format: 'arena', minutes: 0.005 });
  expect(await short.cup.until(({ state }) => state === 'finished')).toMatchObject({ endedEarly: null });
});

test.concurrent('whoever does not come forfeits with no change of rating, and is left out until they are back', async () => {
  const own = await openSite({ SENK_FIRST_MOVE_SECONDS: '2' });
  const players = await several(4, () => own.account());
  const cup = await openTournament(await own.account(), players, { rated: true, rounds: 3 });
  expect(await (await own.guest()).refusal(`${cup.path}/join`, {})).toBe('403 account-needed');
  await cup.command('start');
  const [first, second] = (await cup.read()).pairings;
  const present = cup.player(first.o);
  await present.join(first.gameId);
  const after = await cup.until((state) => inPlay(state).length === 0);
  expect(after.pairings).toMatchObject(['o', 'none'].map((result) => ({ result, forfeit: true })));
  expect(players.map((player) => standingOf(after, player).status)).toEqual(
    players.map((player) => (player === present ? 'in' : 'absent')),
  );
  for (const player of players) expect((await player.ok('/api/me')).rating).toMatchObject({ value: 1500 });

  await expect(cup.command('next')).rejects.toThrow('too-few-players');
  await cup.join(cup.player(second.x));
  await cup.command('next');
  expect(meetings(await cup.read()).slice(2)).toEqual([[present.id, second.x].sort().join()]);
});

test.concurrent('the organiser holds a round, removes a player and corrects a result, which leaves ratings alone', async () => {
  const { cup, players } = await started(4, { rated: true, rounds: 2, breakSeconds: 0 }, site.account);
  const commands = {
    start: {},
    next: {},
    end: {},
    hold: { held: true },
    remove: { playerId: players[1].id },
    correct: { number: 0, result: 'o' },
  };
  for (const [name, body] of Object.entries(commands)) {
    expect(await players[0].refusal(`${cup.path}/${name}`, body)).toBe('403 not-organiser');
    expect(await site.visitor().refusal(`${cup.path}/${name}`, body)).toBe('401 signed-out');
  }
  await expect(cup.command('next')).rejects.toThrow('round-not-over');
  await expect(cup.command('correct', commands.correct)).rejects.toThrow('game-not-over');
  await cup.command('hold', { held: true });
  const [first, second] = (await cup.playOpen()).pairings;
  const winner = cup.player(first.x);
  const { rating } = await winner.ok('/api/me');
  expect(rating.value).toBeGreaterThan(1500);
  expect(await winner.refusal(`/api/games/${first.gameId}/messages`, { type: 'rematch', action: 'offer' })).toBe(
    '409 no-rematch',
  );

  await cup.command('correct', commands.correct);
  await cup.command('remove', { playerId: second.x });
  const held = await cup.read();
  expect(held).toMatchObject({ round: 1, isHeld: true, removed: [{ playerId: second.x }] });
  expect(held.pairings[0]).toMatchObject({ result: 'o', corrected: true });
  expect(held.standings.map(({ playerId, score }) => score === Number(playerId === first.o))).toEqual([
    true,
    true,
    true,
  ]);
  expect((await winner.ok('/api/me')).rating.value).toBe(rating.value);
  expect(await cup.player(second.x).refusal(`${cup.path}/join`, {})).toBe('403 removed');

  await cup.command('hold', { held: false });
  const next = (await cup.read()).pairings.slice(2);
  expect(next.flatMap(({ x, o }) => [x, o]).sort()).toEqual([first.x, first.o, second.o, null].sort());
});

test.concurrent('starting, joining and the next round, each done several times at once, happen once', async () => {
  const players = await several(4, site.guest);
  const organiser = await site.account();
  const cup = await openTournament(organiser, [], { rounds: 3 });
  await expect(cup.command('start')).rejects.toThrow('too-few-players');
  await Promise.all([...players, ...players].map(cup.join));
  await several(4, () => cup.command('start'));
  expect((await cup.playOpen()).pairings).toHaveLength(2);
  await several(4, () => organiser.request(`${cup.path}/next`, {}));
  expect(await cup.read()).toMatchObject({ round: 2, standings: { length: 4 }, pairings: { length: 4 } });
});

test.concurrent('under Swap2 the point goes to whoever won, whichever side they took', async () => {
  const { cup } = await started(2, { ...TOURNAMENT_RULES, rounds: 1 });
  const [pairing] = (await cup.read()).pairings;
  await cup.sit(pairing);
  for (const step of 'h8 a1 i8 x a2 j8 a3 k8 a4 l8'.split(' ')) {
    const { toAct, moves } = await cup.player(pairing.x).ok(`/api/games/${pairing.gameId}`);
    const message = step === 'x' ? { type: 'choose', choice: 'x' } : { type: 'move', ply: moves.length, point: step };
    await cup.player(toAct).ok(`/api/games/${pairing.gameId}/messages`, message);
  }
  const { standings } = await cup.until(({ state }) => state === 'finished');
  expect(standings[0]).toMatchObject({ playerId: pairing.o, score: 1 });
});

test.concurrent("a phone's socket names its player's game, and the projector's has every board's moves", async () => {
  const players = await several(4, site.guest);
  const cup = await openTournament(await site.account(), players, { rounds: 1 });
  const [phone, projector] = [
    await players[0].connect(`${cup.path}/socket`),
    await site.visitor().connect(`${cup.path}/boards/socket`),
  ];
  expect(await phone.next('tournament')).toMatchObject({ own: { status: 'in', gameId: null }, counts: { players: 4 } });
  await cup.command('start');
  const { own } = await phone.until((event) => event.own?.gameId);
  expect((await players[0].ok('/api/me')).playing).toEqual([own.gameId]);
  await cup.play((await cup.read()).pairings[1]);
  const { boards } = await projector.until((event) => event.boards?.[1]?.result);
  expect(boards).toMatchObject([
    { moves: '', result: null },
    { moves: X_WINS, result: 'x' },
  ]);
});

test.concurrent('a guest who signs in keeps their place, and an account that is deleted leaves or ends its tournaments', async () => {
  const [guest, account, other, organiser] = [await site.guest(), ...(await several(3, () => site.account()))];
  const cup = await openTournament(organiser, [guest, other], { listed: true });
  const hidden = await openTournament(organiser, []);
  const listed = (await guest.ok('/api/tournaments')).tournaments.map(({ id }) => id);
  expect([listed.includes(cup.id), listed.includes(hidden.id)]).toEqual([true, false]);
  const { joinCode: code } = await hidden.read();
  expect(await guest.ok(`/api/codes/${code.slice(0, 3)}-${code.slice(3).toLowerCase()}`)).toMatchObject({
    id: hidden.id,
  });

  await guest.enter('/api/login', { name: account.name, password: 'a long secret' });
  expect((await account.ok('/api/me/export')).tournaments.entered).toMatchObject([{ id: cup.id, status: 'in' }]);
  await other.ok('/api/me/delete', { password: 'a long secret' });
  expect((await cup.read()).standings).toMatchObject([{ playerId: account.id }]);
  await organiser.ok('/api/me/delete', { password: 'a long secret' });
  expect(await account.ok(cup.path)).toMatchObject({ state: 'finished', endedEarly: 'organiser' });
});

test.concurrent('one who aborts forfeits, and a late entrant is paired in the next round', async () => {
  const { cup } = await started(2, { rounds: 2, breakSeconds: 0 });
  const late = await site.guest();
  await cup.join(late);
  const [first] = (await cup.read()).pairings;
  await abort(cup.player(first.x), first);
  const after = await cup.until(({ round }) => round === 2);
  expect(after.pairings[0]).toMatchObject({ result: 'o', forfeit: true });
  expect(meetings(after)[1]).toBe([first.o, late.id].sort().join());
});

test.concurrent('killed as rounds begin and in mid-game, a tournament waits for its players and pairs no round twice', async () => {
  const own = await openSite({ SENK_FIRST_MOVE_SECONDS: '10' }, { second: {} });
  const organiser = await own.account();
  const cup = await openTournament(organiser, await several(6, own.guest), { rounds: 2, breakSeconds: 0 });
  const cut = async () => {
    await own.stop();
    // On a shared database, a quicker start would take the dead processes for living ones.
    await sleep(LATE_MS);
    await own.start();
  };
  await Promise.race([cup.command('start').catch(() => {}), cup.until(({ state }) => state === 'playing')]);
  await cut();
  const first = inPlay(await cup.until((state) => inPlay(state).length === 3));
  await (await cup.sit(first[0])).play('h8a1i8');
  await cut();
  const { countdowns } = await organiser.ok(`/api/games/${first[1].gameId}`);
  expect(countdowns[0].ms).toBeGreaterThan(240_000);
  await cup.playOpen();
  await cut();
  const end = await cup.playOut();
  expect(end.pairings).toMatchObject([1, 1, 1, 2, 2, 2].map((round) => ({ round, result: 'x' })));
  expect(new Set(meetings(end)).size).toBe(6);
});
