import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { createInterface } from 'node:readline';
import { readFlags, UsageError, wholeNumber } from '../arguments/arguments.ts';
import { LEVELS, type Level } from '../engine/levels.ts';
import { startEngineThread } from '../engine/thread.ts';
import { describeReport } from './gomocup/reports.ts';
import { isEnd, isStop, Session } from './gomocup/session.ts';
import { version } from './version.ts';

const NAMED_LEVELS = ['easy', 'normal', 'expert'] as const;

/** For full strength when the manager sets no limit. A level has its node budget. */
const DEFAULT_MS = 1000;

/**
 * A script may send END, or close its input, right after a request that it still wants answered. So END does not cancel
 * a search, but limits it to this long: more than a level needs, and less than a manager waits.
 */
const SHUTDOWN_MS = 500;

/** A prime, so that it steps through every opening and every symmetry. */
const OPENING_STRIDE = 101n;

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
  /** Stops that have arrived and not yet had their turn. Each is for the searches that were asked for before it. */
  let stops = 0;
  let openings = 0n;
  const print = (line: string) => process.stdout.write(`${line}\n`);
  const session = new Session({
    version,
    cores: availableParallelism(),
    now: () => performance.now(),
    think(position, { ms, ...limits }, question) {
      const isBounded = limits.maxNodes || (level && question.type !== 'best-moves');
      const allowed = Math.min(ms ?? (isBounded ? Infinity : DEFAULT_MS), stops > 0 ? 0 : maxMs);
      // One run may open many games, and each should differ.
      const ownSeed = question.type === 'open' ? seed + OPENING_STRIDE * openings++ : seed;
      return thread.think({ question, position, seed: ownSeed, level, ...limits }, allowed, (report) =>
        describeReport(report, position.size).forEach(print),
      );
    },
  });

  const lines = createInterface({ input: process.stdin, crlfDelay: Infinity });
  lines.on('close', beginShutdown).on('line', (line) => {
    if (isEnd(line)) beginShutdown();
    if (!isStop(line)) return;
    stops++;
    thread.stopWithin(0);
  });
  for await (const line of lines) {
    if (isEnd(line)) break;
    if (isStop(line)) stops--;
    const answer = await session.answer(line);
    if (answer !== undefined) print(answer);
  }
  process.stdin.destroy();
  await thread.close();
}
