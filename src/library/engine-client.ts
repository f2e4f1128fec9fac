// Runs tasks on the engine's thread, in turn. To stop one, it ends the thread, which needs no shared memory.

import type { Reply, Task, TaskInput, TaskResult, Thread } from './engine-tasks.ts';
import { startThread } from './node-thread.ts';

let thread: Promise<Thread> | undefined;
let onReply: ((reply: Reply) => void) | undefined;
let lastTask: Promise<unknown> = Promise.resolve();

function currentThread(): Promise<Thread> {
  const started: Promise<Thread> = thread ?? startThread((reply) => thread === started && onReply?.(reply));
  thread = started;
  return started;
}

function endThread(): void {
  thread?.then(
    (ended) => ended.terminate(),
    () => {},
  );
  thread = undefined;
}

/** One listener for each signal, since Node warns of more than ten. */
const aborts = new WeakMap<AbortSignal, Set<() => void>>();

function abortsOf(signal: AbortSignal): Set<() => void> {
  const known = aborts.get(signal);
  if (known) return known;
  const own = new Set<() => void>();
  signal.addEventListener('abort', () => {
    for (const abort of own) abort();
  });
  aborts.set(signal, own);
  return own;
}

/** Settles as `work` does, unless the signal is aborted first. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason ?? new DOMException('The call was aborted', 'AbortError'));
    if (signal?.aborted) abort();
    const waiting = signal && abortsOf(signal).add(abort);
    work.then(resolve, reject).finally(() => waiting?.delete(abort));
  });
}

export function runOnThread<Name extends Task>(
  task: Name,
  input: TaskInput<Name>,
  signal: AbortSignal | undefined,
  onResult?: (result: TaskResult<Name>) => void,
): Promise<TaskResult<Name>> {
  const finalResult = () =>
    new Promise<TaskResult<Name>>((resolve, reject) => {
      let result: TaskResult<Name>;
      onReply = (reply) => {
        try {
          if (reply === 'done') return resolve(result);
          if ('failure' in reply) throw new Error(`the engine failed: ${reply.failure}`);
          result = reply.result as TaskResult<Name>;
          if (!signal?.aborted) onResult?.(result);
        } catch (error) {
          reject(error);
        }
      };
    });

  async function run(): Promise<TaskResult<Name>> {
    // One that was aborted while it waited has no thread to end.
    await unlessAborted(Promise.resolve(), signal);
    try {
      const own = await unlessAborted(currentThread(), signal);
      own.setBusy(true);
      own.post({ task, input });
      return await unlessAborted(finalResult(), signal).finally(() => own.setBusy(false));
    } catch (error) {
      endThread();
      throw error;
    }
  }

  const result = lastTask.then(run);
  lastTask = result.catch(() => {});
  return unlessAborted(result, signal);
}
