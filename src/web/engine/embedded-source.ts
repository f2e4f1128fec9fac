// As `source.ts`, for the single file.

import { bestWasmTarget, type WasmTarget } from '../../engine/wasm-target.ts';
import InlineWorker from './worker.ts?worker&inline';

/** In Base64. The two compilations end alike, with the network, which is stored once as `tail`. */
declare const EMBEDDED_ENGINE: Record<WasmTarget | 'tail', string>;
const parts = EMBEDDED_ENGINE;

export async function fetchBuild(build: string): Promise<Response> {
  if (build !== ENGINE_BUILD) return new Response(null, { status: 404 });
  return new Response(Uint8Array.from(atob(parts[bestWasmTarget()]) + atob(parts.tail), (byte) => byte.charCodeAt(0)));
}

export const newWorker = (): Worker => new InlineWorker();
