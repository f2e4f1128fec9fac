import { positionAfter } from '../engine/engine.ts';
import { installedBuild, loadEngine } from '../engine/installed.ts';
import { bestVariant } from '../engine/variant.ts';
import { describePosError, makePoint, parsePos } from '../notation/pos.ts';
import { oneOf, readFlags } from './arguments.ts';

/** Openings and middle games from the engine's own play, the last on 20 × 20. */
const POSITIONS = ['h8i9', 'h8i9i7g9', 'p16q17o17'];

/** A fixed depth, not a fixed budget: the count then changes whenever the search or the evaluation does. */
const DEPTH = 10;

export async function run(args: string[]): Promise<void> {
  const variant = oneOf('--variant', readFlags(args, ['variant']).variant ?? bestVariant(), ['simd', 'scalar']);
  const engine = await loadEngine(variant);
  console.log(`Engine ${await installedBuild()} (${variant}), depth ${DEPTH}`);
  let nodes = 0;
  let ms = 0;
  for (const [index, pos] of POSITIONS.entries()) {
    const parsed = parsePos(pos);
    if (!parsed.ok) throw new Error(describePosError(parsed));
    const began = performance.now();
    const thought = engine.search(positionAfter(parsed.moves, parsed.size), { seed: 0n, maxDepth: DEPTH });
    ms += performance.now() - began;
    nodes += thought.nodes;
    console.log(`Position ${index + 1} of ${POSITIONS.length}: ${makePoint(thought.point, parsed.size)}, score ${thought.score}`);
  }
  console.log(`Nodes: ${nodes}`);
  console.log(`Nodes a second: ${Math.round((nodes / ms) * 1000)}`);
}
