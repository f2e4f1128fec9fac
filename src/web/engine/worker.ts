// The engine's thread in the browser.

import { createEngine, type Engine } from '../../engine/engine.ts';
import { createParallelEngine, type HelperJob, type HelperSetup, startHelping } from '../../engine/parallel.ts';
import { TASKS, type Task, type TaskInput } from './tasks.ts';

/**
 * The first message carries the engine's WebAssembly, and each later one a task. Where memory can be shared, the page sets
 * `terminated` as it terminates the worker: a browser lets a busy one, and then its helpers, run on for seconds.
 */
export type Request = { code: ArrayBuffer; terminated: Int32Array | undefined } | { task: Task; input: unknown };
export type Reply = { result: unknown } | 'working' | 'done' | 'failed';

const HEARTBEAT_MS = 500;
const MAX_THREADS = 8;
const SHARED_MEGABYTES = 32;

let lastMessageAt = 0;
function reply(message: Reply): void {
  lastMessageAt = Date.now();
  postMessage(message);
}

let terminated: Int32Array | undefined;

/** Sends the watchdog's heartbeat. It never returns true: the page stops a search by terminating the worker. */
function shouldStop(): boolean {
  if (terminated && Atomics.load(terminated, 0)) throw new Error('the worker was terminated');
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

let module: Promise<WebAssembly.Module> = new Promise(() => {});
let engine: Promise<Engine> = new Promise(() => {});
let parallel: Promise<Engine> | undefined;

/** A helper runs this same script, and ends when this worker does. It cannot start while this one searches. */
async function startHelper(setup: HelperSetup): Promise<(job: HelperJob) => void> {
  const helper = new Worker(location.href, { type: 'module' });
  helper.postMessage(setup);
  await new Promise((resolve) =>
    Object.assign(helper, { onmessage: resolve, onerror: (event: Event) => resolve(event.preventDefault()) }),
  );
  return (job) => helper.postMessage(job);
}

/** Only an analysis that goes on until it is stopped is worth starting threads for, and only an isolated page can share memory. */
function engineFor(task: Task, input: unknown): Promise<Engine> {
  const threads = Math.min(navigator.hardwareConcurrency, MAX_THREADS);
  const isEndless = task === 'advise' && (input as TaskInput<'advise'>).isEndless;
  if (!isEndless || !self.crossOriginIsolated || !(threads > 1)) return engine;
  parallel ??= module
    .then((own) => createParallelEngine(own, { threads, tableMegabytes: SHARED_MEGABYTES }, startHelper))
    .then(withHeartbeat, () => engine);
  return parallel;
}

let help: ((job: HelperJob) => void) | undefined;

addEventListener('message', async ({ data }: MessageEvent<Request | HelperSetup | HelperJob>) => {
  if ('search' in data) return help?.(data);
  if ('table' in data) {
    help = await startHelping(data).catch(() => undefined);
    return reply('done');
  }
  if ('code' in data) {
    terminated = data.terminated;
    module = WebAssembly.compile(data.code);
    engine = module.then(createEngine).then(withHeartbeat);
    return;
  }
  try {
    for (const result of TASKS[data.task](await engineFor(data.task, data.input), data.input as never))
      reply({ result });
    reply('done');
  } catch {
    reply('failed');
  }
});
