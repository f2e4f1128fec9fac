// What the process counts as it goes. `operator/metrics.ts` serves these, beside what it reads at the moment.

import { Counter, Histogram } from 'prom-client';

const buckets = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];
const counter = (name: string, help: string, ...labelNames: string[]) =>
  new Counter({ name: `senk_${name}_total`, help, labelNames, registers: [] });
const timer = (name: string, help: string, ...labelNames: string[]) =>
  new Histogram({ name: `senk_${name}_seconds`, help, labelNames, buckets, registers: [] });

export const COUNTERS = {
  endings: counter('games_ended', 'Games ended', 'reason'),
  conflicts: counter('write_conflicts', 'Changes made again because another process had changed the game'),
  refusals: counter('refusals', 'Requests and messages refused', 'code'),
  drops: counter('sockets_dropped', 'Sockets that the server cut', 'cause'),
  pushes: counter('push_messages', 'Attempts to send a push message', 'result'),
  leasesLost: counter('leases_lost', 'Times that this process stalled or lost its database'),
  commits: timer('commit', 'Time from a change to its commit, for one change in 16'),
  requests: timer('request', 'Time to answer an HTTP request', 'route', 'status'),
};
