// The engine's thread in a browser. Its script and its WebAssembly are strings in modules, so that any bundler takes them
// along with no settings. Only the compilation that the device can run is downloaded.

import { bestWasmTarget } from '../engine/wasm-target.ts';
import type { Reply, Thread } from './engine-tasks.ts';

declare const WORKER_SCRIPT: string;

const COMPILATIONS = { simd: () => import('engine:simd'), scalar: () => import('engine:scalar') };

let scriptUrl: string | undefined;

export async function startThread(onReply: (reply: Reply) => void): Promise<Thread> {
  const { default: base64 } = await COMPILATIONS[bestWasmTarget()]();
  scriptUrl ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: 'text/javascript' }));
  const worker = new Worker(scriptUrl);
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onReply({ failure: message ?? "the page's policy may forbid a worker from blob:" });
  worker.postMessage(base64);
  return { post: (request) => worker.postMessage(request), setBusy() {}, terminate: () => worker.terminate() };
}
