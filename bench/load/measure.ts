// One run of the schedule against some processes, and the report on it.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { clearProgress } from '../../tools/progress.ts';
import type { ServerProcess } from '../../tools/site/process.ts';
import { quantileOfSorted, sum } from '../../tools/statistics.ts';
import type { Hall } from './generator.ts';

/** Long enough to compile the code, and to collect what seating left behind. */
const WARM_UP_SECONDS = 15;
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
  /** Moves a second, and for how long, while every game goes on; */
  readonly rate: number;
  readonly seconds: number;
  /** and then while games end, and new ones take their places. */
  readonly turnoverRate: number;
  readonly turnoverSeconds: number;
  /** After how long with no news a player sends a ping. With 0, never. */
  readonly pingMs: number;
}

export const roundsBeforeTurnover = ({ games, rate, seconds }: Load): number =>
  ((WARM_UP_SECONDS + seconds) * rate) / games;

export interface Measured {
  readonly movesPerSecond: number;
  readonly gamesPerSecond: number;
  readonly median: number;
  readonly p99: number;
  readonly longest: number;
  /** Microseconds of CPU a move, of all the processes together. */
  readonly cpu: number;
  /** Seconds of CPU that the machine's host kept from it. They delay moves, through no fault of the server. */
  readonly stolen: number;
}

export async function measure(label: string, hall: Hall, servers: readonly ServerProcess[], load: Load) {
  const { rate, seconds, turnoverRate, turnoverSeconds } = load;
  const cpuMs = () => sum(servers.map((server) => server.cpuMs()));
  const play = async (name: string, pace: number, length: number, isLast = false) => {
    const [before, stolenBefore] = [cpuMs(), stolenSeconds()];
    const stretch = await hall.play(`${label}: ${name}`, pace, length);
    const [moves, used, stolen] = [stretch.delays.length, cpuMs() - before, stolenSeconds() - stolenBefore];
    if (isLast) await hall.rest();
    return { stretch, moves, used, stolen };
  };
  const summarise = (parts: Awaited<ReturnType<typeof play>>[]): Measured => {
    // Sorted once, and natively: while the generator is busy, its sockets answer no pings.
    const delays = new Float64Array(parts.flatMap(({ stretch }) => stretch.delays)).sort();
    const [moves, length] = [sum(parts.map((part) => part.moves)), sum(parts.map(({ stretch }) => stretch.seconds))];
    return {
      movesPerSecond: moves / length,
      gamesPerSecond: sum(parts.map(({ stretch }) => stretch.finished)) / length,
      median: quantileOfSorted(delays, 0.5),
      p99: quantileOfSorted(delays, 0.99),
      longest: quantileOfSorted(delays, 1),
      cpu: (1000 * sum(parts.map(({ used }) => used))) / moves,
      stolen: sum(parts.map(({ stolen }) => stolen)),
    };
  };

  collectGarbage();
  await play('warming up', rate, WARM_UP_SECONDS);
  const steady = await play('steady', rate, seconds, true);
  const parts = [];
  for (let done = 0; done < turnoverSeconds; done += PART_SECONDS) {
    const until = Math.min(turnoverSeconds, done + PART_SECONDS);
    parts.push(await play(`turnover, to ${until} s`, turnoverRate, until - done, until === turnoverSeconds));
    if (turnoverSeconds <= PART_SECONDS) continue;
    clearProgress();
    console.log(
      `  After ${until} s: ${servers.map((server) => server.residentMb().toFixed(0)).join(' and ')} MB resident`,
    );
  }
  return { steady: summarise([steady]), turnover: summarise(parts) };
}

export function describe({ movesPerSecond, gamesPerSecond, median, p99, longest, cpu, stolen }: Measured): string {
  const rates = `${movesPerSecond.toFixed(0)} moves and ${gamesPerSecond.toFixed(0)} new games a second`;
  const delays = `median ${median.toFixed(1)}, p99 ${p99.toFixed(1)}, longest ${longest.toFixed(0)} ms`;
  return `${rates}; ${delays}; ${cpu.toFixed(0)} µs of CPU a move; ${stolen.toFixed(1)} s stolen by the host`;
}
