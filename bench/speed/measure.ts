// What is timed, the same in Node and in a browser.

import { searchBenchPositions, totalOf } from '../../src/engine/bench-positions.ts';
import { createEngine } from '../../src/engine/engine.ts';
import { startCore } from '../../src/engine/instance.ts';
import { review } from '../../src/engine/review.ts';
import { pointsIn } from '../../src/notation/pos.ts';
import { positionAfter } from '../../src/rules/position.ts';

/** `game` is for the review. */
export async function measure(code: readonly number[], game: readonly number[]) {
  const bytes = Uint8Array.from(code);
  const began = performance.now();
  const module = await WebAssembly.compile(bytes);
  const engine = await createEngine(module);
  engine.predict(positionAfter([112], 15), { seed: 0n, policyNoise: 0 });
  const readyMs = performance.now() - began;

  // Before the engine is warm, as a player meets it.
  const reviewBegan = performance.now();
  Array.from(review(engine, positionAfter([], 15), game));
  const reviewMs = performance.now() - reviewBegan;

  const core = await startCore(module);
  core.clear(15);
  core.ready(0, 0n);
  core.play(3);
  return {
    readyMs,
    reviewMs,
    ...totalOf(searchBenchPositions(engine, pointsIn)),
    memory: core.memory.buffer.byteLength,
  };
}
