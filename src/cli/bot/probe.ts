// Finds out what a program can play, by asking it. The protocol has no command for that, and many programs pass over a
// rule that they do not know.

import { UsageError } from '../../arguments/arguments.ts';
import { Forfeit } from '../../manager/program.ts';
import type { Swap2Dialect } from '../../manager/requests.ts';
import { pointsIn } from '../../notation/pos.ts';
import { STANDARD_SIZE } from '../../rules/board.ts';
import type { Rule } from '../../rules/ruleset.ts';
import { BrainProcess } from './brain-process.ts';
import { fixedTime } from './time.ts';

export interface Abilities {
  readonly playsExact: boolean;
  readonly swap2: Swap2Dialect | undefined;
}

const TIME = fixedTime(300);
const points = (pos: string) => pointsIn(pos, STANDARD_SIZE);

/** X can make six at f8, which wins only in free-style. Under exactly five X must block O's four, at a5. */
const SIX_OR_BLOCK = points('c8a1d8a2e8a3g8o15h8a4');
const BLOCK = points('a5');
const THREE_MARKS = points('h8i9k7');

async function tryOnce<Result>(command: readonly string[], rule: Rule, ask: (brain: BrainProcess) => Promise<Result>) {
  const brain = new BrainProcess(command, rule);
  try {
    return await ask(brain);
  } catch (error) {
    if (error instanceof Forfeit) return error;
    throw error;
  } finally {
    await brain.end();
  }
}

async function findSwap2Dialect(command: readonly string[]): Promise<Swap2Dialect | undefined> {
  for (const dialect of ['plain', 'with-owners'] as const) {
    const answer = await tryOnce(command, 'freestyle', async (brain) => {
      await brain.swap2([], dialect, TIME);
      await brain.end();
      return brain.swap2(THREE_MARKS, dialect, TIME);
    });
    if (!(answer instanceof Forfeit)) return dialect;
  }
  return undefined;
}

/** Only what is `wanted` is tried. Throws if the program does not play at all. */
export async function probe(
  command: readonly string[],
  wanted: { exact: boolean; swap2: boolean },
): Promise<Abilities> {
  const started = await tryOnce(command, 'freestyle', (brain) => brain.start());
  if (started instanceof Forfeit)
    throw new UsageError(
      `${JSON.stringify(command[0])} did not answer the Gomocup protocol's START: it ${started.message}`,
    );
  const answer = wanted.exact && (await tryOnce(command, 'exact', (brain) => brain.move(SIX_OR_BLOCK, TIME)));
  return {
    playsExact: Array.isArray(answer) && answer[0] === BLOCK[0],
    swap2: wanted.swap2 ? await findSwap2Dialect(command) : undefined,
  };
}
