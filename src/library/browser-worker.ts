// The first message is the engine's WebAssembly, in Base64, and each later one a task.

import { createEngine, type Engine } from '../engine/engine.ts';
import { answer, type Request } from './engine-tasks.ts';

let engine: Promise<Engine>;

addEventListener('message', ({ data }: MessageEvent<string | Request>) => {
  if (typeof data !== 'string') void answer(engine, data, (reply) => postMessage(reply));
  else engine = WebAssembly.compile(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))).then(createEngine);
});
