// The engine's thread in the browser.

import { createEngine, type Engine } from '../../engine/engine.ts';
import { TASKS, type Task } from './tasks.ts';

/** The first message carries the engine's WebAssembly, and each later one a task. */
export type Request = { code: ArrayBuffer } | { task: Task; input: unknown };
export type Reply = { result: unknown } | 'working' | 'done' | 'failed';

const HEARTBEAT_MS = 500;

let lastMessageAt = 0;
function reply(message: Reply): void {
  lastMessageAt = Date.now();
  postMessage(message);
}

/** Sends the watchdog's heartbeat. It never returns true: the page stops a search by terminating the worker. */
function shouldStop(): boolean {
  if (Date.now() - lastMessageAt > HEARTBEAT_MS) reply('working');
  return false;
}

const withHeartbeat = (engine: Engine): Engine => ({
  ...engine,
  play: (position, level, options) => engine.play(position, level, { ...options, shouldStop }),
  search: (position, limits) => engine.search(position, { ...limits, shouldStop }),
  analyse: (position, leftOut, limits) => engine.analyse(position, leftOut, { ...limits, shouldStop }),
  prove: (position, limits) => engine.prove(position, { ...limits, shouldStop }),
});

let engine: Promise<Engine> = new Promise(() => {});

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  if ('code' in data) {
    engine = WebAssembly.compile(data.code).then(createEngine).then(withHeartbeat);
    return;
  }
  try {
    for (const result of TASKS[data.task](await engine, data.input as never)) reply({ result });
    reply('done');
  } catch {
    reply('failed');
  }
});
