import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { opponent } from '../rules/board.ts';
import { crowdedGames, gameOf } from '../rules/games.fixture.ts';
import { positionAfter } from '../rules/position.ts';
import { SYMMETRIES, transformed } from '../rules/symmetry.ts';
import { createEngine } from './engine.ts';
import { compileInstalled, installedBuild, loadEngine } from './installed.ts';
import { winningChance } from './score.ts';
import { enginePath } from './wasm-target.ts';

const NETWORK = readFileSync('src/engine/network.bin');
const engine = await loadEngine();
const at = ({ moves, size }) => positionAfter(moves, size);
const estimate = (position) => engine.predict(position, { seed: 0n, policyNoise: 0 }).score;
const begun = (sizes) => crowdedGames(sizes).filter(({ moves }) => moves.length > 0);

// As in `core/views.ts`.
const VIEWS = 1653;

/** A network that drives every sum to its limits. Rows hold 7 bits, and that is as much as the dense layers get here. */
function wildNetwork() {
  const bytes = fc.sample(fc.constantFrom(-63, -40, -1, 0, 1, 40, 63), 9973);
  const wild = (index) => bytes.at(index % bytes.length);
  // Each channel ends with its diagonal rows, which are stored as differences.
  const isDiagonal = (index) => (NETWORK.length - 1 - index) % (2 * VIEWS) < VIEWS;
  return NETWORK.map((byte, index) => (index < 4 ? byte : wild(index) - (isDiagonal(index) ? wild(index - VIEWS) : 0)));
}

describe.each([
  ['its own network', undefined],
  ['a network whose sums overflow', wildNetwork()],
])('with %s', async (_, network) => {
  const [simd, scalar] = await Promise.all(
    ['simd', 'scalar'].map(async (target) => createEngine(await compileInstalled(target), network)),
  );

  test('the scalar build gives the same scores, moves and node counts as the SIMD build', () => {
    const scores = new Set();
    fc.assert(
      fc.property(begun(fc.integer({ min: 7, max: 20 })), (game) => {
        const think = (by) => [
          by.predict(at(game), { seed: 1n, policyNoise: 200 }),
          by.search(at(game), { seed: 1n, maxNodes: 1500, tableMegabytes: 1 }),
        ];
        expect(think(scalar)).toEqual(think(simd));
        scores.add(think(simd)[0].score);
      }),
    );
    expect(scores.size).toBeGreaterThan(5);
  });
});

test('the evaluation is the same under the eight symmetries, and with the sides exchanged', () => {
  fc.assert(
    fc.property(begun(), ({ moves, size }) => {
      const { marks, turn } = positionAfter(moves, size);
      const images = SYMMETRIES.map((symmetry) => moves.map((point) => transformed(point, symmetry, size)));
      const exchanged = { size, marks: marks.map((side) => side && opponent(side)), turn: opponent(turn) };
      expect(new Set([...images.map((image) => positionAfter(image, size)), exchanged].map(estimate)).size).toBe(1);
    }),
  );
});

test('marks far from the edge are worth the same on a larger board', () => {
  expect(estimate(at(gameOf('i9j10j9k9i11', 19)))).toBe(estimate(at(gameOf('i9j10j9k9i11', 20))));
});

test('the network knows that marks together in the centre beat marks in the corners', () => {
  expect(winningChance(estimate(at(gameOf('h8a1i9o1'))))).toBeGreaterThan(0.9);
  expect(winningChance(estimate(at(gameOf('a1h8o1i9'))))).toBeLessThan(0.25);
});

test('a network of another size or format, or an unknown parameter, is refused with the cause', async () => {
  const module = await compileInstalled();
  await expect(createEngine(module, NETWORK.subarray(1))).rejects.toThrow("not of this engine's shape");
  await expect(createEngine(module, NETWORK.with(0, 1))).rejects.toThrow('a format that this engine does not read');
  expect(() => engine.tune({ play: 1 })).toThrow('no parameter "play"');
});

test.each(['simd', 'scalar'])('the %s build with its weights fits in 300 KB', async (target) => {
  const file = readFileSync(`dist/${enginePath(await installedBuild(), target)}`);
  expect(file.includes(NETWORK)).toBe(true);
  expect(brotliCompressSync(file).length).toBeLessThanOrEqual(300_000);
});
