// Times the same work on a small site and a large one. They take turns, so that both meet the same machine.

import type { Storage } from '../../src/server/platform/database/open.ts';
import { clearProgress, showProgress } from '../../tools/progress.ts';
import { requestJson } from '../../tools/site/client.ts';
import { type ServerProcess, startSenk } from '../../tools/site/process.ts';
import { quantile } from '../../tools/statistics.ts';

const [STARTS, WARM_UP, REQUESTS] = [5, 30, 100];

async function timed(times: number[], work: () => Promise<unknown>): Promise<void> {
  const from = performance.now();
  await work();
  times.push(performance.now() - from);
}

/** Prints the median of each site's times. The process will exit non-zero if their ratio is too high. */
export function reportMedians(label: string, times: readonly number[][], maxRatio: number): void {
  const [small = 0, large = 0] = times.map((own) => quantile(own, 0.5));
  const isMet = large <= maxRatio * small;
  clearProgress();
  console.log(
    `  ${isMet ? 'met   ' : 'MISSED'} ${label}: ${small.toFixed(1)} and ${large.toFixed(1)} ms, a ratio of ${(large / small).toFixed(2)}`,
  );
  if (!isMet) process.exitCode = 1;
}

/** Leaves a server running on each storage. */
export async function compareStarts(storages: readonly Storage[], maxRatio: number) {
  const servers: ServerProcess[] = [];
  const starts = storages.map((): number[] => []);
  for (let round = 0; round < STARTS; round++) {
    for (const [index, storage] of storages.entries()) {
      showProgress('starting', round / STARTS);
      await servers[index]?.stop('SIGTERM');
      await timed(starts[index] ?? [], async () => {
        const server = await startSenk(storage);
        servers[index] = server;
        await requestJson(server.port, '/healthz');
      });
    }
  }
  reportMedians('Start-up, until ready', starts, maxRatio);
  return servers;
}

export async function compareRequests(
  label: string,
  servers: readonly ServerProcess[],
  maxRatio: number,
  request: (port: number, round: number) => Promise<unknown>,
): Promise<void> {
  const times = servers.map((): number[] => []);
  for (let round = 0; round < WARM_UP + REQUESTS; round++)
    for (const [index, { port }] of servers.entries()) await timed(times[index] ?? [], () => request(port, round));
  reportMedians(
    label,
    times.map((own) => own.slice(WARM_UP)),
    maxRatio,
  );
}
