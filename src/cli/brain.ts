import { randomBytes } from 'node:crypto';
import { createInterface } from 'node:readline';
import { oneOf, readFlags, wholeNumber } from '../arguments/arguments.ts';
import { startEngineThread } from '../engine/thread.ts';
import { isEnd, Session } from './gomocup/session.ts';
import { version } from './version.ts';

/** For full strength when the manager sets no limit. A level has its node budget. */
const DEFAULT_MS = 1000;

/**
 * A script may send END, or close its input, right behind a request that it still wants answered. So END does not
 * drop a search, but leaves it only this long: more than a level needs, and less than a manager waits.
 */
const PARTING_MS = 500;

export async function run(args: string[]): Promise<void> {
  const flags = readFlags(args, ['level', 'seed']);
  const level = flags.level === undefined ? undefined : oneOf('--level', flags.level, ['easy', 'normal', 'expert']);
  const seed = flags.seed ? wholeNumber('--seed', flags.seed, 0, 2n ** 64n - 1n) : randomBytes(8).readBigUInt64LE();
  const thread = await startEngineThread();

  let longest = Infinity;
  const part = () => {
    longest = PARTING_MS;
    thread.hurry(PARTING_MS);
  };
  const session = new Session({
    version,
    now: () => performance.now(),
    async think(position, { ms, ...limits }) {
      const allowed = ms ?? (level || limits.maxNodes ? Infinity : DEFAULT_MS);
      const thought = await thread.think({ position, seed, level, ...limits }, Math.min(allowed, longest));
      return thought.point;
    },
  });

  const lines = createInterface({ input: process.stdin, crlfDelay: Infinity });
  lines.on('line', (line) => isEnd(line) && part()).on('close', part);
  for await (const line of lines) {
    if (isEnd(line)) break;
    const answer = await session.answer(line);
    if (answer !== undefined) process.stdout.write(`${answer}\n`);
  }
  process.stdin.destroy();
  await thread.close();
}
