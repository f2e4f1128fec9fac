// Where the engine and its worker come from. The single file is built with `embedded-source.ts` in place of this.

import { bestWasmTarget, enginePath } from '../../engine/wasm-target.ts';
import { fetchWithStallTimeout } from '../api/timeout.ts';

export const fetchBuild = (build: string): Promise<Response> =>
  fetchWithStallTimeout(`/${enginePath(build, bestWasmTarget())}`);

export const newWorker = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
