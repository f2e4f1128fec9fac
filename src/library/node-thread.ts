// The engine's thread in Node. The library's build for browsers has `browser-thread.ts` in place of this.

import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Reply, Thread } from './engine-tasks.ts';

export async function startThread(onReply: (reply: Reply) => void): Promise<Thread> {
  const entry = createRequire(import.meta.url).resolve('#dist/library/node-worker.js');
  // The caller's flags, such as --input-type or a loader, are not for this file.
  const worker = new Worker(entry, { execArgv: [] });
  worker.on('message', onReply).on('error', (error) => onReply({ failure: String(error) }));
  return {
    post: (request) => worker.postMessage(request),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}
