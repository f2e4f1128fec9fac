// The faults. Each is over when its function resolves.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Postgres } from '../../tools/site/storage.ts';
import type { Member } from './cluster.ts';

/** Longer than any turn may be charged, so that a clock which ran on is found out. */
const OUTAGE_MS = 4500;
const SLOW_MS = 1500;

interface Scene {
  /** The process that it happens to. */
  readonly member: Member;
  readonly postgres: Postgres | undefined;
}

export interface Trouble {
  readonly name: string;
  readonly needsPostgres?: true;
  /** It strikes the players' own network, and the time that it costs is theirs to pay. */
  readonly isThePlayers?: true;
  happen(scene: Scene): Promise<void>;
}

async function between(begin: () => unknown, ms: number, end: () => unknown): Promise<void> {
  await begin();
  await sleep(ms);
  await end();
}

export const TROUBLES: readonly Trouble[] = [
  {
    name: 'kill -9',
    happen: ({ member }) => between(() => member.server.stop('SIGKILL'), OUTAGE_MS / 2, member.restart),
  },
  { name: 'SIGTERM', happen: ({ member }) => between(() => member.server.stop('SIGTERM'), 0, member.restart) },
  {
    name: 'process frozen',
    happen: ({ member: { server } }) =>
      between(
        () => server.signal('SIGSTOP'),
        OUTAGE_MS,
        () => server.signal('SIGCONT'),
      ),
  },
  ...(['fast', 'immediate'] as const).map(
    (mode): Trouble => ({
      name: mode === 'fast' ? 'PostgreSQL restarted' : 'PostgreSQL crashed',
      needsPostgres: true,
      happen: ({ postgres }) =>
        between(
          () => postgres?.stop(mode),
          mode === 'fast' ? 0 : OUTAGE_MS,
          () => postgres?.start(),
        ),
    }),
  ),
  ...(['reset', 'silent'] as const).flatMap((how): Trouble[] => [
    {
      name: `database connections cut, ${how}`,
      needsPostgres: true,
      happen: ({ member: { back } }) =>
        between(
          () => back?.cut(how),
          how === 'reset' ? 200 : OUTAGE_MS,
          () => back?.restore(),
        ),
    },
    {
      name: `players' connections cut, ${how}`,
      isThePlayers: true,
      happen: ({ member: { front } }) => between(() => front.cut(how), SLOW_MS, front.restore),
    },
  ]),
  {
    name: 'database connections delayed',
    needsPostgres: true,
    happen: ({ member: { back } }) =>
      between(
        () => back?.delay(40),
        SLOW_MS,
        () => back?.delay(0),
      ),
  },
  {
    name: "players' connections delayed",
    isThePlayers: true,
    happen: ({ member: { front } }) =>
      between(
        () => front.delay(300),
        SLOW_MS,
        () => front.delay(0),
      ),
  },
];
