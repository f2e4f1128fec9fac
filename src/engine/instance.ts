// Instantiates the WebAssembly, and loads its network.

import type { Point } from '../rules/board.ts';

/**
 * The exports of `core/index.ts`. Their names are a stored format, since old builds are loaded here to replay stored
 * games. `Engine` in `engine.ts` wraps them: `guess` is its `predict`, and `leaveOut` excludes a root move.
 */
export interface Core {
  readonly memory: WebAssembly.Memory;
  networkPlace(bytes: number): number;
  loadNetwork(): number;
  clear(size: number): void;
  useExactFive(): void;
  put(point: Point, side: number): void;
  ready(turn: number, seed: bigint): void;
  play(level: number): Point;
  search(maxDepth: number, maxNodes: number, tableMegabytes: number, clearTable: boolean): Point;
  searchShared(maxDepth: number, maxNodes: number, tableMegabytes: number, age: number, thread: number): Point;
  leaveOut(point: Point): number;
  solve(isAttacking: boolean, maxPlies: number, maxNodes: number, tableMegabytes: number, clearTable: boolean): number;
  solvedPoint(): Point;
  wasStopped(): number;
  guess(policyNoise: number): Point;
  estimate(): number;
  lastScore(): number;
  lastDepth(): number;
  lastNodes(): number;
  expectedPoint(): Point;
  make(point: Point): void;
  unmake(): void;
}

/** The imports that `core/host.ts` declares. */
export type Host = {
  shouldStop(): boolean;
  shouldDeepen(point: Point): boolean;
  readShared(at: number): bigint;
  writeShared(at: number, word: bigint): void;
};

const IDLE_HOST: Host = { shouldStop: () => false, shouldDeepen: () => true, readShared: () => 0n, writeShared() {} };

/** The custom section of a build that holds its network. A build that needs no network has none. */
export const NETWORK_SECTION = 'network';

function writeNetwork(core: Core, network: Uint8Array): void {
  const address = core.networkPlace(network.length);
  if (address === 0) throw new RangeError(`a network of ${network.length} bytes is not of this engine's shape`);
  new Uint8Array(core.memory.buffer).set(network, address);
  if (!core.loadNetwork()) throw new RangeError('the network is of a format that this engine does not read');
}

export function setParameters(core: Core, parameters: Readonly<Record<string, number>>): void {
  for (const [name, value] of Object.entries(parameters)) {
    const parameter: unknown = Reflect.get(core, name);
    if (!(parameter instanceof WebAssembly.Global)) throw new RangeError(`the engine has no parameter "${name}"`);
    parameter.value = value;
  }
}

export async function startCore(
  module: WebAssembly.Module,
  host: Partial<Host> = {},
  network?: Uint8Array,
): Promise<Core> {
  const core = (await WebAssembly.instantiate(module, { host: { ...IDLE_HOST, ...host } })).exports as unknown as Core;
  const bytes = network ?? WebAssembly.Module.customSections(module, NETWORK_SECTION)[0];
  if (bytes) writeNetwork(core, new Uint8Array(bytes));
  return core;
}
