// The page's side of the engine's worker: it loads a build, sets it a task, and replaces a worker that has died.

import { bestWasmTarget, enginePath } from '../../engine/wasm-target.ts';
import { fetchWhole } from '../api/timeout.ts';
import type { Answer, Input, Task } from './tasks.ts';
import type { Reply, Request } from './worker.ts';

/** A worker that the system kills raises no event, so this long a silence counts as death. */
const SILENCE_MS = 8000;

/** The server no longer has the build that was asked for. */
export class BuildGone extends Error {}

const downloads = new Map<string, Promise<ArrayBuffer>>();
let running: { readonly build: string; readonly worker: Worker } | undefined;

function download(build: string): Promise<ArrayBuffer> {
  const code =
    downloads.get(build) ??
    fetchWhole(`/${enginePath(build, bestWasmTarget())}`).then((response) => {
      if (response.ok) return response.arrayBuffer();
      throw response.status === 404 ? new BuildGone() : new Error(`the engine's download answered ${response.status}`);
    });
  downloads.set(build, code);
  code.catch(() => downloads.delete(build));
  return code;
}

function endWorker(): void {
  running?.worker.terminate();
  running = undefined;
}

function workerFor(build: string, code: ArrayBuffer): Worker {
  if (running?.build !== build) {
    endWorker();
    running = { build, worker: new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }) };
    running.worker.onerror = endWorker;
    running.worker.postMessage({ code } satisfies Request);
  }
  return running.worker;
}

/** Readies the worker ahead of its first move. A failure here shows when that move is due. */
export function warmUp(build: string): void {
  download(build).then(
    (code) => running ?? workerFor(build, code),
    () => {},
  );
}

interface Asking<Name extends Task> {
  /** Aborting it ends the worker, so the thinking stops at once and no answer can follow. */
  readonly signal: AbortSignal;
  /** By default, the app's own. */
  readonly build?: string;
  readonly onAnswer?: (answer: Answer<Name>) => void;
}

async function askOnce<Name extends Task>(task: Name, input: Input<Name>, asking: Asking<Name>): Promise<Answer<Name>> {
  const { signal, build = ENGINE_BUILD, onAnswer } = asking;
  const code = await download(build);
  if (signal.aborted) throw new Error('the answer is no longer wanted');
  const worker = workerFor(build, code);
  return new Promise((resolve, reject) => {
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    let answer: Answer<Name>;
    const stopListening = () => {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', fail);
      worker.onmessage = null;
      worker.onerror = endWorker;
    };
    const fail = () => {
      stopListening();
      endWorker();
      reject(new Error('the engine gave no answer'));
    };
    const expectLife = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(fail, SILENCE_MS);
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data === 'failed') return fail();
      if (data === 'done') {
        stopListening();
        return resolve(answer);
      }
      expectLife();
      if (data === 'working') return;
      answer = data.answer as Answer<Name>;
      onAnswer?.(answer);
    };
    signal.addEventListener('abort', fail);
    expectLife();
    worker.postMessage({ task, input } satisfies Request);
  });
}

let lastTask: Promise<unknown> = Promise.resolve();

/** The task's final answer. Tasks run one at a time, in the order of asking. */
export function ask<Name extends Task>(task: Name, input: Input<Name>, asking: Asking<Name>): Promise<Answer<Name>> {
  const answer = lastTask.then(() =>
    askOnce(task, input, asking).catch((error: unknown) => {
      if (asking.signal.aborted || error instanceof BuildGone) throw error;
      // The download may be what was wrong, as when a network's sign-in page answered for it.
      downloads.delete(asking.build ?? ENGINE_BUILD);
      return askOnce(task, input, asking);
    }),
  );
  lastTask = answer.catch(() => {});
  return answer;
}
