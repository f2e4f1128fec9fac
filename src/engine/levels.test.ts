import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BUILD, unpackPage } from '../../fixtures/release-1/release.fixture.ts';
import { finishGame, levelPlayer } from '../../tools/games/play.ts';
import { passed, positionAfter } from '../rules/position.ts';
import { madeBy } from '../rules/threats.ts';
import { CHARACTERS } from '../web/ladder/characters.ts';
import { createEngine } from './engine.ts';
import { loadEngine } from './installed.ts';
import { LEVELS } from './levels.ts';

const engine = await loadEngine();

/** The positions of so many of Normal's games. */
const positionsOf = (games) =>
  Array.from({ length: games }, (_, seed) => levelPlayer(engine, 'normal', seed)).flatMap((normal) => {
    const { moves } = finishGame({ x: normal, o: normal });
    return moves.map((_, ply) => positionAfter(moves.slice(0, ply), 15));
  });

test('Easy, which has no use for the network, plays the first release’s very moves', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'senk-levels-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  unpackPage(folder);
  const released = await createEngine(
    await WebAssembly.compile(readFileSync(join(folder, 'engine', BUILD, 'simd.wasm'))),
  );
  const positions = positionsOf(20);
  const movesBy = (by) => positions.map((position, seed) => by.play(position, 'easy', { seed: BigInt(seed) }).point);
  expect(movesBy(engine)).toEqual(movesBy(released));
});

test('a character who attacks builds lines more, and blocks less, than one who defends', () => {
  const positions = positionsOf(12).filter((_, index) => index % 2 === 0);
  // The searches are cut short, to keep this quick.
  const leaning = (level) => {
    const points = positions.map(
      (position, seed) => engine.play(position, level, { seed: BigInt(seed), shouldStop: () => true }).point,
    );
    const threats = (view) => points.filter((point, index) => madeBy(view(positions[index]), point)).length;
    return threats((position) => position) - threats(passed);
  };
  for (const [attacker, defender] of [
    ['kabrit', 'toti'],
    ['kok', 'krapo'],
    ['zandolit', 'bourik'],
  ]) {
    expect([CHARACTERS[attacker].style, CHARACTERS[defender].style]).toEqual(['attacks', 'defends']);
    expect(leaning(attacker), attacker).toBeGreaterThan(leaning(defender));
  }
});

test('each level is a character of its own', () => {
  for (const part of ['name', 'face'])
    expect(new Set(LEVELS.map((level) => CHARACTERS[level][part])).size).toBe(LEVELS.length);
});
