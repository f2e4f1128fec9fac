// The thread that replays a claimed win: every computer move must be the one that the build plays.

import { parentPort } from 'node:worker_threads';
import { createEngine } from '../../engine/engine.ts';
import { STANDARD_SIZE, sideAt } from '../../rules/board.ts';
import { positionAfter } from '../../rules/position.ts';
import type { Replay } from './replay-queue.ts';

parentPort?.on('message', async ({ code, level, seed, side, moves }: Replay) => {
  const engine = await createEngine(await WebAssembly.compile(new Uint8Array(code)));
  const played = (ply: number) =>
    engine.play(positionAfter(moves.slice(0, ply), STANDARD_SIZE), level, { seed: BigInt(`0x${seed}`) });
  parentPort?.postMessage(moves.every((point, ply) => sideAt(ply) === side || played(ply).point === point));
});
