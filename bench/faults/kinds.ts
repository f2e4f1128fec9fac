// The faults. Each is over when its function resolves.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Postgres } from '../../tools/site/storage.ts';
import type { ClusterNode } from './cluster.ts';

/** Longer than any turn may be charged, so that a clock which ran on is found out. */
const OUTAGE_MS = 4500;
const SLOW_MS = 1500;

interface FaultTarget {
  /** The process that it happens to. */
  readonly node: ClusterNode;
  readonly postgres: Postgres | undefined;
}

export interface Fault {
  readonly name: string;
  readonly needsPostgres?: true;
  /** It strikes the players' own network, and the time that it costs is theirs to pay. */
  readonly isPlayersNetwork?: true;
  inject(scene: FaultTarget): Promise<void>;
}

async function between(begin: () => unknown, ms: number, end: () => unknown): Promise<void> {
  await begin();
  await sleep(ms);
  await end();
}

export const FAULTS: readonly Fault[] = [
  {
    name: 'kill -9',
    inject: ({ node }) => between(() => node.server.stop('SIGKILL'), OUTAGE_MS / 2, node.restart),
  },
  { name: 'SIGTERM', inject: ({ node }) => between(() => node.server.stop('SIGTERM'), 0, node.restart) },
  {
    name: 'process frozen',
    inject: ({ node: { server } }) =>
      between(
        () => server.signal('SIGSTOP'),
        OUTAGE_MS,
        () => server.signal('SIGCONT'),
      ),
  },
  ...(['fast', 'immediate'] as const).map(
    (mode): Fault => ({
      name: mode === 'fast' ? 'PostgreSQL restarted' : 'PostgreSQL crashed',
      needsPostgres: true,
      inject: ({ postgres }) =>
        between(
          () => postgres?.stop(mode),
          mode === 'fast' ? 0 : OUTAGE_MS,
          () => postgres?.start(),
        ),
    }),
  ),
  ...(['reset', 'silent'] as const).flatMap((how): Fault[] => [
    {
      name: `database connections cut, ${how}`,
      needsPostgres: true,
      inject: ({ node: { databaseProxy } }) =>
        between(
          () => databaseProxy?.cut(how),
          how === 'reset' ? 200 : OUTAGE_MS,
          () => databaseProxy?.restore(),
        ),
    },
    {
      name: `players' connections cut, ${how}`,
      isPlayersNetwork: true,
      inject: ({ node: { clientProxy } }) => between(() => clientProxy.cut(how), SLOW_MS, clientProxy.restore),
    },
  ]),
  {
    name: 'database connections delayed',
    needsPostgres: true,
    inject: ({ node: { databaseProxy } }) =>
      between(
        () => databaseProxy?.delay(40),
        SLOW_MS,
        () => databaseProxy?.delay(0),
      ),
  },
  {
    name: "players' connections delayed",
    isPlayersNetwork: true,
    inject: ({ node: { clientProxy } }) =>
      between(
        () => clientProxy.delay(300),
        SLOW_MS,
        () => clientProxy.delay(0),
      ),
  },
];
