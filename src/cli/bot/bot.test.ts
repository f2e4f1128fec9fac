// `senk bot` as a process, against a real site.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { SENK, start } from '../../../tools/programs/senk.fixture.ts';
import { startProxy } from '../../../tools/site/proxy.ts';
import { closeSites, newFolder, openSite } from '../../server/testing/site.fixture.ts';
import { inPlay, openTournament } from '../../server/testing/tournament.fixture.ts';
import { SLOW } from '../../server/testing/visitor.fixture.ts';
import { timeFor } from './time.ts';

const site = await openSite();
const running = [];
afterAll(() => Promise.all(running.map((bot) => bot.stop())).then(closeSites));

const BRAIN = [...SENK, 'brain'];
const CLOCK = { initialMs: 120_000, incrementMs: 1000 };

function faultyProgram() {
  const file = join(newFolder(), 'faults');
  const setFaults = (...faults) => writeFileSync(file, faults.join('\n'));
  setFaults();
  // Behind a shell that stays, as a wrapper script would.
  const command = ['sh', '-c', '"$@"; exit $?', 'sh', process.execPath, 'src/cli/bot/program.fixture.mjs', file];
  return { command, setFaults, heard: () => readFileSync(`${file}.log`, 'utf8') };
}

async function startBot(command, flags = [], url = site.url) {
  const owner = await site.bot();
  const { token, tokenId } = await owner.withToken();
  const run = start([...SENK, 'bot', '--site', url, '--move-ms', '30', ...flags, '--', ...command], {
    env: { ...process.env, SENK_TOKEN: token },
    stdio: 'pipe',
  });
  running.push(run);
  const said = async (pattern) => {
    for (let line = await run.read(); line !== undefined; line = await run.read()) if (pattern.test(line)) return line;
    throw new Error(await text(run.child.stderr));
  };
  const abilities = await said(/plays the rules/);
  await said(/Online/);
  return { ...run, owner, tokenId, abilities, said };
}

async function until(read, isSo) {
  for (;;) {
    const value = await read();
    if (isSo(value)) return value;
    await sleep(100);
  }
}

async function answerTo(person, bot, terms) {
  const { id } = await person.ok('/api/challenges', { rated: false, clock: CLOCK, to: bot.owner.name, ...terms });
  const read = () => person.ok(`/api/challenges/${id}`);
  return (await until(read, ({ gameId, declined }) => gameId || declined)).gameId;
}

/** Plays far from the action until the game has so many marks, or is over. */
async function playOn(person, socket, marks = Infinity) {
  for (let ply = -1; ; ) {
    const game = await socket.state(
      ({ result, toAct, moves }) => result || (toAct === person.id && moves.length > ply),
    );
    if (game.result || game.moves.length >= marks) return game;
    ply = game.moves.length;
    const point = [...'acegikmo']
      .flatMap((column) => [`${column}1`, `${column}3`])
      .find((free) => !game.moves.includes(free));
    socket.send({ type: 'move', ply, point });
  }
}

test.concurrent('senk brain plays Swap2 from both seats, a rematch, a slow game and a tournament', async () => {
  const person = await site.account();
  const cup = await openTournament(person, [person], { bots: true, rounds: 1, clock: CLOCK });
  const bot = await startBot(BRAIN, ['--tournament', `${site.url}/tournament/${cup.id}`]);
  expect(bot.abilities).toContain('freestyle, exact, with the openings free, swap2');

  const first = await person.join(await answerTo(person, bot, { rule: 'exact', opening: 'swap2', side: 'o' }));
  await first.state(({ moves }) => moves.length === 3);
  first.send({ type: 'choose', choice: 'two-more' });
  const end = await playOn(person, first);
  expect([end.players[end.result.winner].id, end.result.reason, end.choices.length]).toEqual([bot.owner.id, 'five', 2]);
  first.send({ type: 'rematch', action: 'offer' });
  const second = await person.join((await first.state(({ rematch }) => rematch?.gameId)).rematch.gameId);
  expect((await playOn(person, second, 4)).choices).toHaveLength(1);
  second.send({ type: 'resign' });

  const slow = `/api/games/${await answerTo(person, bot, SLOW)}`;
  expect(
    (
      await until(
        () => person.ok(slow),
        ({ moves }) => moves.length > 0,
      )
    ).moves,
  ).toEqual(['h8']);
  await cup.command('start');
  await playOn(person, await person.join(inPlay(await cup.until((state) => inPlay(state).length > 0))[0].gameId));
  expect((await cup.until(({ state }) => state === 'finished')).standings[0].playerId).toBe(bot.owner.id);
  expect(await bot.stop()).toBe(0);
});

test.concurrent('a program that crashes, hangs or cheats is restarted, and after three faults on a move it resigns', async () => {
  const { command, setFaults, heard } = faultyProgram();
  const [person, bot] = [await site.guest(), await startBot(command)];
  const socket = await person.join(await answerTo(person, bot, { side: 'x' }));
  for (const [marks, faults] of [
    [2, ['crash', 'illegal']],
    [4, ['hang']],
    [6, []],
  ]) {
    setFaults(...faults);
    expect((await playOn(person, socket, marks)).result).toBeNull();
  }
  expect(heard()).toMatch(/INFO rule 0\nINFO timeout_match 120000\nINFO timeout_turn 30\nINFO time_left 1\d{5}\nTURN/);
  expect(heard()).toContain('token undefined');
  expect(heard()).not.toContain('senk_');
  setFaults('crash', 'crash', 'crash');
  expect((await playOn(person, socket)).result).toEqual({ winner: 'x', reason: 'resigned' });
  await bot.said(/exited with status 1/);
  await bot.stop();
  const commandLines = () => spawnSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' }).stdout;
  await until(commandLines, (lines) => !lines.includes(command.at(-1)));
});

test.concurrent('it keeps to its limits, plays on after a cut, and ends when its token is revoked', async () => {
  const proxy = await startProxy(Number(new URL(site.url).port), 0);
  const bot = await startBot(
    faultyProgram().command,
    ['--games', '1', '--min-clock', '60', '--max-clock', '200'],
    proxy.url,
  );
  expect(bot.abilities).toMatch(/rules freestyle, with the openings free$/);
  const [person, other] = [await site.guest(), await site.guest()];
  const offer = async () => (await other.ok('/api/lobby/bots')).bots.find(({ player }) => player.id === bot.owner.id);
  for (const terms of [
    { rule: 'exact' },
    { opening: 'swap2' },
    { clock: null },
    { clock: { ...CLOCK, initialMs: 59_000 } },
  ])
    expect(await answerTo(person, bot, terms)).toBeNull();
  const socket = await person.join(
    await answerTo(person, bot, { clock: (await until(offer, Boolean)).clock, side: 'x' }),
  );
  expect(await answerTo(other, bot, {})).toBeNull();
  await until(offer, ({ busy }) => busy);

  for (const [marks, how] of [
    [2, 'reset'],
    [4, 'silent'],
  ]) {
    proxy.cut(how);
    proxy.restore();
    expect((await playOn(person, socket, marks)).result).toBeNull();
  }
  await bot.owner.ok(`/api/me/tokens/${bot.tokenId}/revoke`, {});
  expect([await text(bot.child.stderr), await bot.exited]).toEqual([expect.stringContaining('has been revoked'), 2]);
  proxy.close();
});

test('a wrong start names its cause, and never the token', async () => {
  const [{ token }, person] = [await (await site.bot()).withToken(), await (await site.account()).withToken()];
  for (const [SENK_TOKEN, args, cause] of [
    ['', ['--', 'x'], 'set SENK_TOKEN'],
    [`Bearer ${token}`, ['--', 'x'], 'is not a token'],
    [`${token}x`, ['--', 'x'], 'refuses the token'],
    [person.token, ['--', 'x'], "is a person's account"],
    [token, ['--', 'sh', '-c', 'echo no weights >&2; sleep 0.2; exit 3'], 'status 3, after saying "no weights"'],
    [token, [], 'name the program after --'],
    [`${token}\r\n`, ['--', './no-such-program', '--help'], 'could not start'],
  ]) {
    const env = { ...process.env, SENK_TOKEN };
    const { status, stdout, stderr } = spawnSync(SENK[0], [SENK[1], 'bot', '--site', site.url, ...args], {
      env,
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stdout + stderr).not.toContain(token.slice(-20));
  }
});

test('a move leaves time to restart a hung program, whatever the clock', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 4000, max: 1e7 }),
      fc.nat(180_000),
      fc.integer({ min: 10, max: 120_000 }),
      (left, incrementMs, maxMs) => {
        const countdowns = [{ kind: 'idle', side: 'x', ms: 180_000 }];
        const snapshot = { clock: { x: left, o: 1 }, control: { initialMs: 1000, incrementMs }, countdowns };
        const { turnMs, hangMs, match } = timeFor(snapshot, 'x', 0, maxMs);
        expect([
          turnMs <= maxMs,
          turnMs < hangMs,
          hangMs < Math.min(left, 180_000) - 1000,
          match.leftMs < left,
        ]).toEqual([true, true, true, true]);
      },
    ),
  );
});
