// What the library's thread does. Each task yields results, of which the last is final.

import { advise } from '../engine/analysis.ts';
import type { Engine } from '../engine/engine.ts';
import type { Level } from '../engine/levels.ts';
import { winningChance } from '../engine/score.ts';
import { movesIn, solve } from '../engine/solver.ts';
import { makePoint } from '../notation/pos.ts';
import type { Position } from '../rules/position.ts';
import { namesOf } from './convert.ts';
import type { Analysis, Proof } from './engine.ts';

interface Input {
  readonly position: Position;
  readonly ms: number;
  readonly maxNodes: number;
}

function stopAfter(ms: number): () => boolean {
  const deadline = performance.now() + ms;
  return () => performance.now() >= deadline;
}

const TASKS = {
  *bestMove(engine: Engine, input: Input & { level: Level | undefined; seed: number }): Generator<string> {
    const { position, level, maxNodes } = input;
    const limits = { seed: BigInt(input.seed), shouldStop: stopAfter(input.ms), maxNodes };
    const { point } = level ? engine.play(position, level, limits) : engine.search(position, limits);
    yield makePoint(point, position.size);
  },
  *analyse(engine: Engine, { position, ms, maxNodes, count }: Input & { count: number }): Generator<Analysis> {
    const { size } = position;
    for (const advice of advise(engine, position, { count, isEndless: true, shouldStop: stopAfter(ms) })) {
      const candidates = advice.candidates.map(({ point, score, line, provedIn }) => ({
        move: makePoint(point, size),
        chance: provedIn ? Number(provedIn > 0) : winningChance(score),
        line: namesOf(line, size),
        ...(provedIn && { winsIn: provedIn }),
      }));
      yield { candidates, nodes: advice.nodes };
      if (advice.nodes >= maxNodes) return;
    }
  },
  *prove(engine: Engine, { position, ms, maxNodes }: Input): Generator<Proof | null> {
    const line = solve(engine, position, { maxNodes, shouldStop: stopAfter(ms) });
    yield line ? { winsIn: movesIn(line.length), line: namesOf(line, position.size) } : null;
  },
};

export type Task = keyof typeof TASKS;
export type TaskInput<Name extends Task> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends Task> =
  ReturnType<(typeof TASKS)[Name]> extends Generator<infer Value> ? Value : never;

export type Request = { readonly task: Task; readonly input: unknown };
export type Reply = { readonly result: unknown } | { readonly failure: string } | 'done';

export async function answer(engine: Promise<Engine>, { task, input }: Request, reply: (reply: Reply) => void) {
  try {
    for (const result of TASKS[task](await engine, input as never)) reply({ result });
    reply('done');
  } catch (error) {
    reply({ failure: String(error) });
  }
}

/** What the caller's side needs of a thread, in Node or in a browser. */
export interface Thread {
  post(request: Request): void;
  /** An idle thread does not keep Node running. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}
