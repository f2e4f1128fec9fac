// The engine that ships with this package, for Node.

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { createEngine, type Engine } from './engine.ts';
import { bestWasmTarget, enginePath, type WasmTarget } from './wasm-target.ts';

const readBuilt = (path: string) => readFile(createRequire(import.meta.url).resolve(`#dist/${path}`));

export async function installedBuild(): Promise<string> {
  const { build } = JSON.parse(String(await readBuilt('engine/current.json'))) as { build: string };
  return build;
}

export async function compileInstalled(target: WasmTarget = bestWasmTarget()): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readBuilt(enginePath(await installedBuild(), target)));
}

export async function loadEngine(target?: WasmTarget): Promise<Engine> {
  return createEngine(await compileInstalled(target));
}
