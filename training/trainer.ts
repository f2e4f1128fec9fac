// The trainer's WebAssembly: the network in floating point, its gradients and its optimiser.

import { type Point, STANDARD_SIZE } from '../src/rules/board.ts';
import { compileAssemblyScript } from '../tools/assemblyscript/compile.ts';
import type { Examples } from './examples.ts';

type Layout = 'checkpointAt' | 'checkpointBytes' | 'networkAt' | 'networkBytes';
type Output = 'logit' | 'valueLoss' | 'policyLoss' | 'policyMove';

/** The exports of `core/index.ts`. */
interface Core extends Record<Layout | Output, { readonly value: number }> {
  readonly memory: WebAssembly.Memory;
  randomise(seed: bigint): void;
  composeRows(): void;
  pack(): void;
  unpack(): number;
  clear(size: number): void;
  useExactFive(): void;
  put(point: Point, side: number): void;
  runExample(side: number, target: number, best: Point, isTraining: boolean): void;
  step(rate: number, weightDecay: number, epsilon: number): void;
}

export interface Losses {
  readonly value: number;
  readonly policy: number;
  /** How often the policy's first choice was the search's. */
  readonly agreement: number;
}

/** `step` in `core/optimiser.ts` says what these do. */
const WEIGHT_DECAY = 0.05;
const EPSILON = 0.01;

export const compileTrainer = (): Promise<Uint8Array<ArrayBuffer>> =>
  compileAssemblyScript('training/core/index.ts', ['--enable', 'simd']);

export class Trainer {
  readonly #core: Core;

  private constructor(core: Core) {
    this.#core = core;
  }

  /** With random weights. */
  static async start(code: Uint8Array<ArrayBuffer>, seed: number): Promise<Trainer> {
    const { instance } = await WebAssembly.instantiate(code, { host: { shouldStop: () => false } });
    const core = instance.exports as unknown as Core;
    core.randomise(BigInt(seed) << 32n);
    return new Trainer(core);
  }

  #bytesOf(kind: 'checkpoint' | 'network'): Uint8Array {
    return new Uint8Array(this.#core.memory.buffer, this.#core[`${kind}At`].value, this.#core[`${kind}Bytes`].value);
  }

  #write(kind: 'checkpoint' | 'network', bytes: Uint8Array): void {
    const region = this.#bytesOf(kind);
    if (bytes.length !== region.length)
      throw new RangeError(`a ${kind} has ${region.length} bytes, not ${bytes.length}`);
    region.set(bytes);
  }

  /** The weights in floating point, with the optimiser's state. */
  get checkpoint(): Uint8Array {
    return this.#bytesOf('checkpoint').slice();
  }

  set checkpoint(bytes: Uint8Array) {
    this.#write('checkpoint', bytes);
    this.#core.composeRows();
  }

  /** The weights in integers, as the engine reads them. */
  get network(): Uint8Array {
    this.#core.pack();
    return this.#bytesOf('network').slice();
  }

  set network(bytes: Uint8Array) {
    this.#write('network', bytes);
    if (!this.#core.unpack()) throw new RangeError('the network is of a format that this trainer does not read');
  }

  /** Runs the floating-point network on one example. A loss is negative if the example is not used for that head. */
  runExample(examples: Examples, entry: number, isTraining = false): Record<Output, number> {
    const { moves, plies, isExact, targets, bests } = examples;
    const core = this.#core;
    const ply = plies[entry] ?? 0;
    core.clear(STANDARD_SIZE);
    if (isExact[entry]) core.useExactFive();
    for (let earlier = 0; earlier < ply; earlier++) core.put(moves[entry - ply + earlier] ?? 0, earlier & 1);
    core.runExample(ply & 1, targets[entry] ?? 0, bests[entry] ?? -1, isTraining);
    const { logit, valueLoss, policyLoss, policyMove } = core;
    return {
      logit: logit.value,
      valueLoss: valueLoss.value,
      policyLoss: policyLoss.value,
      policyMove: policyMove.value,
    };
  }

  validate(sets: readonly Examples[]): Losses {
    const sums = { value: 0, values: 0, policy: 0, policies: 0, agreed: 0 };
    for (const examples of sets)
      for (const entry of examples.searched) {
        const { valueLoss, policyLoss, policyMove } = this.runExample(examples, entry);
        if (valueLoss >= 0) {
          sums.value += valueLoss;
          sums.values++;
        }
        if (policyLoss >= 0) {
          sums.policy += policyLoss;
          sums.policies++;
          if (policyMove === examples.bests[entry]) sums.agreed++;
        }
      }
    return {
      value: sums.value / sums.values,
      policy: sums.policy / sums.policies,
      agreement: sums.agreed / sums.policies,
    };
  }

  /** One step of the optimiser, on the gradients of the examples that were trained on since the last. */
  step(rate: number): void {
    this.#core.step(rate, WEIGHT_DECAY, EPSILON);
  }
}
