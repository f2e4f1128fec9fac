// The engine's thread in the browser.

import { createEngine, type Engine } from '../../engine/engine.ts';
import type { Point } from '../../rules/board.ts';
import type { Level } from '../../rules/points.ts';
import type { Position } from '../../rules/position.ts';

/** The engine's code comes first, once. */
export type Request = { code: ArrayBuffer } | { position: Position; level: Level; seed: string };
export type Reply = { point: Point } | 'working' | 'failed';

const SIGN_OF_LIFE_MS = 500;

const reply = (message: Reply) => postMessage(message);
let engine: Promise<Engine> | undefined;

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  if ('code' in data) {
    engine = WebAssembly.compile(data.code).then(createEngine);
    return;
  }
  let lastSign = Date.now();
  const shouldStop = () => {
    if (Date.now() - lastSign > SIGN_OF_LIFE_MS) {
      lastSign = Date.now();
      reply('working');
    }
    // The page stops a search by ending this thread.
    return false;
  };
  try {
    const thought = (await engine)?.play(data.position, data.level, { seed: BigInt(`0x${data.seed}`), shouldStop });
    reply(thought ? { point: thought.point } : 'failed');
  } catch {
    reply('failed');
  }
});
