import { randomBytes } from 'node:crypto';
import { createInterface } from 'node:readline';
import { readFlags, UsageError, wholeNumber } from '../arguments/arguments.ts';
import { LEVELS, type Level } from '../engine/levels.ts';
import { startEngineThread } from '../engine/thread.ts';
import { isEnd, Session } from './gomocup/session.ts';
import { version } from './version.ts';

const NAMED_LEVELS = ['easy', 'normal', 'expert'] as const;

/** For full strength when the manager sets no limit. A level has its node budget. */
const DEFAULT_MS = 1000;

/**
 * A script may send END, or close its input, right after a request that it still wants answered. So END does not cancel
 * a search, but limits it to this long: more than a level needs, and less than a manager waits.
 */
const SHUTDOWN_MS = 500;

function readLevel(text: string): Level {
  const level = /^\d+$/.test(text)
    ? LEVELS[Number(text) - 1]
    : NAMED_LEVELS.find((name) => name === text.toLowerCase());
  if (level) return level;
  const choices = `${NAMED_LEVELS.join(', ')}, or a rung from 1 to ${LEVELS.length}`;
  throw new UsageError(`--level must be one of ${choices}, not ${JSON.stringify(text)}`);
}

export async function run(args: string[]): Promise<void> {
  const flags = readFlags(args, ['level', 'seed']);
  const level = flags.level === undefined ? undefined : readLevel(flags.level);
  const seed = flags.seed ? wholeNumber('--seed', flags.seed, 0, 2n ** 64n - 1n) : randomBytes(8).readBigUInt64LE();
  const thread = await startEngineThread();

  let maxMs = Infinity;
  const beginShutdown = () => {
    maxMs = SHUTDOWN_MS;
    thread.stopWithin(SHUTDOWN_MS);
  };
  const session = new Session({
    version,
    now: () => performance.now(),
    async think(position, { ms, ...limits }) {
      const allowed = ms ?? (level || limits.maxNodes ? Infinity : DEFAULT_MS);
      const result = await thread.think({ position, seed, level, ...limits }, Math.min(allowed, maxMs));
      return result.point;
    },
  });

  const lines = createInterface({ input: process.stdin, crlfDelay: Infinity });
  lines.on('line', (line) => isEnd(line) && beginShutdown()).on('close', beginShutdown);
  for await (const line of lines) {
    if (isEnd(line)) break;
    const answer = await session.answer(line);
    if (answer !== undefined) process.stdout.write(`${answer}\n`);
  }
  process.stdin.destroy();
  await thread.close();
}
