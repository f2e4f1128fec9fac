// The page's side of the engine's worker: it loads a build, runs tasks on it, and replaces a worker that has died.

import { fetchBuild, newWorker } from './source.ts';
import type { Task, TaskInput, TaskResult } from './tasks.ts';
import type { Reply, Request } from './worker.ts';

/** A worker that the system kills raises no event, so one that sends no message for this long counts as dead. */
const WATCHDOG_MS = 8000;

/** The server no longer has the build that was asked for. */
export class BuildNotFoundError extends Error {}

const downloads = new Map<string, Promise<ArrayBuffer>>();
let running:
  | { readonly build: string; readonly worker: Worker; readonly terminated: Int32Array | undefined }
  | undefined;

function download(build: string): Promise<ArrayBuffer> {
  const code =
    downloads.get(build) ??
    fetchBuild(build).then((response) => {
      if (response.ok) return response.arrayBuffer();
      throw response.status === 404
        ? new BuildNotFoundError()
        : new Error(`the engine's download answered ${response.status}`);
    });
  downloads.set(build, code);
  code.catch(() => downloads.delete(build));
  return code;
}

function terminateWorker(): void {
  if (running?.terminated) Atomics.store(running.terminated, 0, 1);
  running?.worker.terminate();
  running = undefined;
}

function workerFor(build: string, code: ArrayBuffer): Worker {
  if (running?.build !== build) {
    terminateWorker();
    const terminated = self.crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
    running = { build, worker: newWorker(), terminated };
    running.worker.onerror = terminateWorker;
    running.worker.postMessage({ code, terminated } satisfies Request);
  }
  return running.worker;
}

/** Starts the worker before its first task. If that fails, the task tries again and reports the failure. */
export function warmUp(build: string): void {
  download(build).then(
    (code) => running ?? workerFor(build, code),
    () => {},
  );
}

interface TaskOptions<Name extends Task> {
  /** Aborting it terminates the worker, so the search stops at once and no result can follow. */
  readonly signal: AbortSignal;
  /** By default, the app's own. */
  readonly build?: string;
  readonly onResult?: (result: TaskResult<Name>) => void;
}

async function runOnce<Name extends Task>(
  task: Name,
  input: TaskInput<Name>,
  options: TaskOptions<Name>,
): Promise<TaskResult<Name>> {
  const { signal, build = ENGINE_BUILD, onResult } = options;
  const code = await download(build);
  if (signal.aborted) throw new Error('the task was aborted');
  const worker = workerFor(build, code);
  return new Promise((resolve, reject) => {
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    let result: TaskResult<Name>;
    const stopListening = () => {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', fail);
      worker.onmessage = null;
      worker.onerror = terminateWorker;
    };
    const fail = () => {
      stopListening();
      terminateWorker();
      reject(new Error('the engine gave no result'));
    };
    const resetWatchdog = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(fail, WATCHDOG_MS);
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data === 'failed') return fail();
      if (data === 'done') {
        stopListening();
        return resolve(result);
      }
      resetWatchdog();
      if (data === 'working') return;
      result = data.result as TaskResult<Name>;
      onResult?.(result);
    };
    signal.addEventListener('abort', fail);
    resetWatchdog();
    worker.postMessage({ task, input } satisfies Request);
  });
}

let lastTask: Promise<unknown> = Promise.resolve();

/** Resolves to the task's final result. Tasks are queued and run one at a time, and a failed one is retried once. */
export function runTask<Name extends Task>(
  task: Name,
  input: TaskInput<Name>,
  options: TaskOptions<Name>,
): Promise<TaskResult<Name>> {
  const result = lastTask.then(() =>
    runOnce(task, input, options).catch((error: unknown) => {
      if (options.signal.aborted || error instanceof BuildNotFoundError) throw error;
      // The download may be what was wrong, as when a captive portal answered for it.
      downloads.delete(options.build ?? ENGINE_BUILD);
      return runOnce(task, input, options);
    }),
  );
  lastTask = result.catch(() => {});
  return result;
}
