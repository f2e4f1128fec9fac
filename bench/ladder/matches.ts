// Matches between levels, on several cores. The same arguments give the same scores on any machine.

import type { Level } from '../../src/engine/levels.ts';
import type { Game } from '../../src/rules/game.ts';
import { clearProgress, showProgress } from '../../tools/progress.ts';
import { type EloEstimate, estimateElo, mean, percent } from '../../tools/statistics.ts';
import { WorkerPool } from '../../tools/worker-pool.ts';
import type { Skills } from './skills.ts';

export type Opponent = Level | 'beginner';

export interface PairJob {
  readonly first: Opponent;
  readonly second: Opponent;
  readonly skills: Skills;
  readonly opening: Game;
  readonly seed: number;
}

/** The first opponent's score as X, and as O. */
export type PairResult = readonly number[];

export class Matches {
  readonly #pool: WorkerPool<PairJob, PairResult>;

  constructor(parallel: number) {
    this.#pool = new WorkerPool(new URL('worker-entry.ts', import.meta.url), parallel);
  }

  /** The score of `first`, over two games from each opening. */
  async play(first: Opponent, second: Opponent, skills: Skills, openings: readonly Game[]): Promise<EloEstimate> {
    const pairs: PairResult[] = [];
    await this.#pool.forEach(openings.entries(), async ([seed, opening]) => {
      pairs.push(await this.#pool.run({ first, second, skills, opening, seed }));
      const soFar = `${percent(mean(pairs.flat()))} of ${2 * pairs.length} games`;
      showProgress(`${first} against ${second}: ${soFar}`, pairs.length / openings.length);
    });
    clearProgress();
    return estimateElo(pairs);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
