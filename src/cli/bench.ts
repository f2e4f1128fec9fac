import { oneOf, readFlags } from '../arguments/arguments.ts';
import { DEPTH, searchBenchPositions, totalOf } from '../engine/bench-positions.ts';
import { installedBuild, loadEngine } from '../engine/installed.ts';
import { bestWasmTarget } from '../engine/wasm-target.ts';
import { makePoint, pointsIn } from '../notation/pos.ts';

export async function run(args: string[]): Promise<void> {
  const target = oneOf('--variant', readFlags(args, ['variant']).variant ?? bestWasmTarget(), ['simd', 'scalar']);
  console.log(`Engine ${await installedBuild()} (${target}), depth ${DEPTH}`);
  const searches = searchBenchPositions(await loadEngine(target), pointsIn);
  for (const [index, { point, size, score }] of searches.entries()) {
    console.log(`Position ${index + 1} of ${searches.length}: ${makePoint(point, size)}, score ${score}`);
  }
  const { nodes, perSecond } = totalOf(searches);
  console.log(`Nodes: ${nodes}\nNodes a second: ${perSecond}`);
}
