import { positionAfter } from '../engine/engine.ts';
import { installedBuild, loadEngine } from '../engine/installed.ts';
import { bestVariant } from '../engine/variant.ts';
import { describePosError, makePoint, parsePos } from '../notation/pos.ts';
import { oneOf, readFlags } from './arguments.ts';

/** Openings and middle games from the engine's own play, the last on 20 × 20. */
const POSITIONS = [
  'h8i9',
  'l7g9k11l10i13',
  'b8d9e10e11f7f8h8g10g7e7g9',
  'o4o9i3k3l3j5j6i7h5g6i8k6k5j4h6',
  'l13l12h13h11j10k9k8j11g11i8h9f10i7m11l11f9e8k13j14k10n12k12k11',
  'b8d9e10e11f7f8h8g10g7e7g9h9f6e5i7j6g6j7i8i6g5g8f4h6f5f3h7e4j9',
  'p16q17o17q15n15n16l15o14q16',
];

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
    console.log(
      `Position ${index + 1} of ${POSITIONS.length}: ${makePoint(thought.point, parsed.size)}, score ${thought.score}`,
    );
  }
  console.log(`Nodes: ${nodes}`);
  console.log(`Nodes a second: ${Math.round((nodes / ms) * 1000)}`);
}
