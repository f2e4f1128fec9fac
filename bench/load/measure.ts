// One run of the schedule against some processes, and the report on it.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { clearProgress } from '../../tools/progress.ts';
import type { ServerProcess } from '../../tools/site/process.ts';
import { quantileOfSorted, sum } from '../../tools/statistics.ts';
import type { Interval, LoadGenerator } from './generator.ts';

/** Moves for each game before the timing starts. By then games are ending, and the code is compiled. */
const WARM_UP_PLIES = 13;
/** A long run is reported in parts of this length. */
const PART_SECONDS = 120;

/** The generator's own long pause would be timed as the server's, so it takes one beforehand, and puts off the next. */
function collectGarbage(): void {
  setFlagsFromString('--heap-growing-percent=900');
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** How long a virtual machine's cores have waited for their host, in all. Linux counts hundredths of a second. */
const stolenSeconds = (): number => Number(readFileSync('/proc/stat', 'utf8').split(/\s+/)[8]) / 100;

export interface Load {
  readonly games: number;
  /** Moves a second. */
  readonly rate: number;
  readonly seconds: number;
}

export interface Measured {
  readonly minGames: number;
  readonly movesPerSecond: number;
  readonly gamesPerSecond: number;
  readonly pingsPerSecond: number;
  readonly median: number;
  readonly p99: number;
  readonly longest: number;
  /** Microseconds of CPU a move, of all the processes together. */
  readonly cpu: number;
  /** Of the process that used the most. */
  readonly peakMb: number;
  /** Seconds of CPU that the machine's host kept from it. They delay moves, through no fault of the server. */
  readonly stolen: number;
}

export async function measure(
  label: string,
  generator: LoadGenerator,
  servers: readonly ServerProcess[],
  { games, rate, seconds }: Load,
): Promise<Measured> {
  const cpuMs = () => sum(servers.map((server) => server.cpuMs()));
  collectGarbage();
  await generator.play(`${label}: warming up`, rate, (WARM_UP_PLIES * games) / rate);

  const [cpuBefore, stolenBefore] = [cpuMs(), stolenSeconds()];
  const parts: Interval[] = [];
  for (let done = 0; done < seconds; done += PART_SECONDS) {
    const until = Math.min(seconds, done + PART_SECONDS);
    parts.push(await generator.play(`${label}: to ${until} s`, rate, until - done));
    if (seconds <= PART_SECONDS) continue;
    clearProgress();
    const resident = servers.map((server) => server.residentMb().toFixed(0));
    console.log(`  After ${until} s: ${resident.join(' and ')} MB resident`);
  }
  const [cpuUsed, stolen] = [cpuMs() - cpuBefore, stolenSeconds() - stolenBefore];
  const total = (count: (part: Interval) => number) => sum(parts.map(count));
  const [moves, finished, pings] = [
    total(({ delays }) => delays.length),
    total((part) => part.finished),
    total((part) => part.pings),
  ];
  await generator.rest();

  // Sorted once, and natively: while the generator is busy, its sockets answer no pings.
  const delays = new Float64Array(parts.flatMap((part) => part.delays)).sort();
  return {
    minGames: Math.min(...parts.map(({ minGames }) => minGames)),
    movesPerSecond: moves / seconds,
    gamesPerSecond: finished / seconds,
    pingsPerSecond: pings / seconds,
    median: quantileOfSorted(delays, 0.5),
    p99: quantileOfSorted(delays, 0.99),
    longest: quantileOfSorted(delays, 1),
    cpu: (1000 * cpuUsed) / moves,
    peakMb: Math.max(...servers.map((server) => server.peakMb())),
    stolen,
  };
}

export function describe(measured: Measured): string {
  const whole = (name: keyof Measured) => measured[name].toFixed(0);
  return [
    `at least ${whole('minGames')} games; ${whole('movesPerSecond')} moves, ${whole('pingsPerSecond')} pings and ${whole('gamesPerSecond')} new games a second`,
    `median ${measured.median.toFixed(1)}, p99 ${measured.p99.toFixed(1)}, longest ${whole('longest')} ms`,
    `${whole('cpu')} µs of CPU a move; ${whole('peakMb')} MB; ${measured.stolen.toFixed(1)} s stolen by the host`,
  ].join('\n    ');
}
