// The engine's thread in the browser.

import { createEngine, type Engine } from '../../engine/engine.ts';
import { TASKS, type Task } from './tasks.ts';

/** The engine's code comes first, once. */
export type Request = { code: ArrayBuffer } | { task: Task; input: unknown };
export type Reply = { answer: unknown } | 'working' | 'done' | 'failed';

const SIGN_OF_LIFE_MS = 500;

let lastSign = 0;
function reply(message: Reply): void {
  lastSign = Date.now();
  postMessage(message);
}

/** Never says yes: the page stops a search by ending this thread. */
function shouldStop(): boolean {
  if (Date.now() - lastSign > SIGN_OF_LIFE_MS) reply('working');
  return false;
}

const signalling = (engine: Engine): Engine => ({
  ...engine,
  play: (position, level, options) => engine.play(position, level, { ...options, shouldStop }),
  search: (position, limits) => engine.search(position, { ...limits, shouldStop }),
  analyse: (position, leftOut, limits) => engine.analyse(position, leftOut, { ...limits, shouldStop }),
  prove: (position, limits) => engine.prove(position, { ...limits, shouldStop }),
});

let engine: Promise<Engine> = new Promise(() => {});

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  if ('code' in data) {
    engine = WebAssembly.compile(data.code).then(createEngine).then(signalling);
    return;
  }
  try {
    for (const answer of TASKS[data.task](await engine, data.input as never)) reply({ answer });
    reply('done');
  } catch {
    reply('failed');
  }
});
