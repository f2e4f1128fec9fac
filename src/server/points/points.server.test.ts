import { cpSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finishGame, levelPlayer } from '../../../tools/games/play.ts';
import { installedBuild, loadEngine } from '../../engine/installed.ts';
import { makePos, parsePos } from '../../notation/pos.ts';
import { transformed } from '../../rules/symmetry.ts';
import { openSite } from '../testing/site.fixture.ts';
import { X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({}, { second: {} });
const engine = await loadEngine();
const build = await installedBuild();

function honestWin(level, seed) {
  const { moves } = finishGame({ x: levelPlayer(engine, 'expert', 1), o: levelPlayer(engine, level, seed) });
  return { build, level, seed: seed.toString(16).padStart(16, '0'), side: 'x', moves: makePos(moves, 15) };
}

async function verdictOn(player, { seed }) {
  const status = async () => (await player.ok(`/api/wins/${seed}`)).status;
  await expect.poll(status, { timeout: 50_000, interval: 200 }).not.toBe('queued');
  return status();
}

async function send(player, win) {
  await player.ok('/api/wins', win);
  return verdictOn(player, win);
}

describe('ranking points', () => {
  test('honest wins count, once each, and reach the leaderboards', async () => {
    const [ana, bob] = [await site.account('Ana'), await site.account('Bob')];
    const easy = honestWin('easy', 1);
    await Promise.all([ana.ok('/api/wins', easy), ana.ok('/api/wins', easy)]);
    for (const win of [easy, easy, ...[2, 3, 4].map((seed) => honestWin('easy', seed))])
      expect(await send(ana, win)).toBe('accepted');
    expect(await bob.refusal('/api/wins', easy)).toBe('409 seed-used');
    expect(await send(bob, honestWin('normal', 5))).toBe('accepted');
    expect(await bob.ok('/api/leaderboards/points')).toMatchObject({
      top: [
        { name: 'Ana', points: 40 },
        { name: 'Bob', points: 30 },
      ],
      own: { place: 2 },
    });
    expect(await bob.ok('/api/leaderboards/best')).toMatchObject({
      top: [{ best: { level: 'normal' } }, { name: 'Ana' }],
      own: { place: 1 },
    });
  });

  test('a forged win earns nothing, and does not use up its seed', async () => {
    const [cheat, owner] = [await site.account(), await site.account()];
    const win = honestWin('easy', 6);
    expect(await send(cheat, { ...win, moves: X_WINS })).toBe('forged');
    expect(await send(cheat, { ...win, level: 'expert' })).toBe('forged');
    expect(await cheat.refusal('/api/wins', { ...win, side: 'o' })).toBe('400 not-a-win');
    expect(await cheat.refusal('/api/wins', { ...win, build: '0'.repeat(16) })).toBe('400 unknown-build');
    expect(await cheat.refusal('/api/wins', { ...win, level: 'full' })).toBe('400 malformed');
    expect(await (await site.guest()).refusal('/api/wins', win)).toBe('403 account-needed');
    expect((await cheat.ok('/api/me')).points).toBe(0);
    expect(await send(owner, win)).toBe('accepted');
  });

  test('the same game, however it is turned, counts once for an account, against wins from before that rule too', async () => {
    const own = await openSite();
    const player = await own.account();
    const win = honestWin('easy', 11);
    const again = (symmetry, seed) => {
      const moves = parsePos(win.moves, 15).moves.map((point) => transformed(point, symmetry, 15));
      return { ...win, seed: seed.repeat(16), moves: makePos(moves, 15) };
    };
    expect([await send(player, win), await send(player, again(0, 'a'))]).toEqual(['accepted', 'repeated']);
    await own.stop();
    await own.query('update wins set game_key = null');
    await own.start();
    expect(await send(player, again(5, 'b'))).toBe('repeated');
    expect(await send(player, { ...again(0, 'c'), level: 'expert' })).toBe('forged');
    expect(await send(await own.account(), again(5, 'b'))).toBe('forged');
    expect((await player.ok('/api/me')).points).toBe(10);
  });

  test('one win sent by two accounts at once counts for one', async () => {
    const players = [await site.account(), await site.account()];
    const win = honestWin('easy', 7);
    const sent = await Promise.all(players.map((player) => player.request('/api/wins', win)));
    await Promise.all(players.map((player, index) => sent[index].status === 200 && verdictOn(player, win)));
    expect((await Promise.all(players.map(async (player) => (await player.ok('/api/me')).points))).sort()).toEqual([
      0, 10,
    ]);
  });

  test('a win earned offline before an engine upgrade counts after it, as does one that a crash left queued', async () => {
    const own = await openSite();
    const player = await own.account();
    const [queued, offline] = [honestWin('easy', 8), honestWin('normal', 9)];
    await player.ok('/api/wins', queued);
    await own.stop();

    // The next release: its engine has another id, and is not one that could replay anything.
    const next = mkdtempSync(join(tmpdir(), 'senk-next-'));
    for (const name of ['dist', 'package.json']) cpSync(name, join(next, name), { recursive: true });
    symlinkSync(resolve('node_modules'), join(next, 'node_modules'));
    rmSync(join(next, 'dist/engine'), { recursive: true });
    const newEngine = join(next, 'dist/web/engine', 'e'.repeat(16));
    renameSync(join(next, 'dist/web/engine', build), newEngine);
    for (const file of ['simd.wasm', 'scalar.wasm']) writeFileSync(join(newEngine, file), '');
    await own.start([process.execPath, join(next, 'dist/cli/senk.js')]);

    // A claim whose replay fails stays queued, and holds up no other.
    await player.ok('/api/wins', { ...honestWin('easy', 10), build: 'e'.repeat(16) });
    expect([await verdictOn(player, queued), await send(player, offline)]).toEqual(['accepted', 'accepted']);
    expect((await player.ok('/api/me')).points).toBe(40);
    expect(WebAssembly.validate(await (await fetch(`${own.url}/engine/${build}/scalar.wasm`)).arrayBuffer())).toBe(
      true,
    );
    await own.stop();
    rmSync(next, { recursive: true });
  });
});
