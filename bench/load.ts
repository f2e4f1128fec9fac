// Rated games with clocks over real sockets on loopback, against `senk serve` and against a bare relay.

import { numberFlags, oneOf, readFlags, reportFailure, UsageError } from '../src/arguments/arguments.ts';
import { randomText } from '../src/server/platform/database/ids.ts';
import type { Storage } from '../src/server/platform/database/open.ts';
import { clearProgress } from '../tools/progress.ts';
import { ask } from '../tools/site/client.ts';
import { type ServerProcess, startProcess, startSenk } from '../tools/site/process.ts';
import { type Account, DATABASES, type DatabaseKind, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { sum } from '../tools/statistics.ts';
import type { Venue } from './load/game.ts';
import { Hall } from './load/generator.ts';
import { describe, type Load, measure, roundsBeforeTurnover } from './load/measure.ts';

const TARGETS = {
  sqlite: { processes: 1, games: 9000, rate: 4000, turnoverRate: 2000, p99: 50, megabytes: 750 },
  postgres: { processes: 2, games: 2000, rate: 1000, turnoverRate: 1000, p99: 100, megabytes: 500 },
};
const CPU_RATIO = 2;
const TURNOVER_SECONDS = 30;
const MOST_ROUNDS = 100;
const STORM = { clients: 10_000, seconds: 20 };
/** Enough to pass the usual capacity, and few enough for the generator's own open files. */
const EXTRA_GAMES = 600;
const TERMS = { rated: true, clock: { initialMs: 600_000, incrementMs: 5000 } };

function say(line: string): void {
  clearProgress();
  console.log(line);
}

function check(label: string, value: number, most: number, digits = 0): void {
  const isMet = value <= most;
  say(`  ${isMet ? 'met   ' : 'MISSED'} ${label}: ${value.toFixed(digits)} (target ${most} or less)`);
  if (!isMet) process.exitCode = 1;
}

function senkVenue(servers: readonly ServerProcess[]): Venue {
  let turn = 0;
  const port = () => servers[turn++ % servers.length]?.port ?? 0;
  return {
    port,
    async newGame([sender, friend]) {
      const { id } = await ask<{ id: string }>(port(), '/api/challenges', sender.cookie, TERMS);
      return (await ask<{ gameId: string }>(port(), `/api/challenges/${id}/accept`, friend.cookie, {})).gameId;
    },
  };
}

async function measureRelay(accounts: readonly Account[], load: Load) {
  const relay = await startProcess(['--import', 'tsx', 'bench/load/relay.ts']);
  const hall = new Hall(
    { port: () => relay.port, newGame: async () => randomText() },
    roundsBeforeTurnover(load),
    load.pingMs,
  );
  await hall.seat('relay', accounts);
  const measured = await measure('relay', hall, [relay], { ...load, turnoverSeconds: TURNOVER_SECONDS });
  hall.clear();
  await relay.stop();
  return measured;
}

/** After the measurement: more games than fit, a crowd that loses its connections, and a crash. */
async function strain(hall: Hall, servers: ServerProcess[], storage: Storage, extra: readonly Account[], load: Load) {
  const playOn = async (label: string) => {
    const stretch = await hall.play(label, load.turnoverRate, (2 * hall.tables.length) / load.turnoverRate);
    await hall.rest();
    return stretch.delays.length;
  };
  const crowd = hall.tables.slice(0, STORM.clients / 2);
  check(
    `seconds for ${2 * crowd.length} clients cut at once to be back`,
    await hall.reconnect(crowd),
    STORM.seconds,
    1,
  );
  const restart = async () => {
    for (const [index, server] of servers.entries()) {
      await server.stop('SIGKILL');
      servers[index] = await startSenk(storage, server.port);
    }
  };
  const seconds = await hall.reconnect(hall.tables, restart);
  say(`  After kill -9 and a restart, all ${2 * hall.tables.length} clients were back in ${seconds.toFixed(1)} s`);
  say(`  The games then took ${await playOn('playing on')} more moves`);
  const turnedAway = await hall.seat('more games', extra);
  say(`  Of ${extra.length / 2} more games, ${turnedAway} were turned away, with ${hall.tables.length} in play`);
}

async function run(kind: DatabaseKind, storage: Storage, load: Load): Promise<void> {
  const { processes, p99, megabytes } = TARGETS[kind];
  say(
    `${kind}, ${processes === 1 ? 'one process' : `${processes} processes`}: ${load.games} games, ${load.rate} moves a second`,
  );
  const accounts = await seedAccounts(storage, 2 * (load.games + EXTRA_GAMES));
  const extra = accounts.splice(2 * load.games);
  const relay = await measureRelay(accounts, load);
  say(`  Relay, steady:   ${describe(relay.steady)}\n  Relay, turnover: ${describe(relay.turnover)}`);

  // Seating takes longer than the first move may.
  const env = { SENK_FIRST_MOVE_SECONDS: '600' };
  const servers = await Promise.all(Array.from({ length: processes }, () => startSenk(storage, 0, env)));
  const hall = new Hall(senkVenue(servers), roundsBeforeTurnover(load), load.pingMs);
  try {
    if ((await hall.seat('Senk', accounts)) > 0) throw new Error('the server turned games away; see SENK_MAX_GAMES');
    const { steady, turnover } = await measure('Senk', hall, servers, load);
    say(`  Senk, steady:    ${describe(steady)}\n  Senk, turnover:  ${describe(turnover)}`);
    check('steady p99 in ms, move to opponent', steady.p99, p99, 1);
    check('peak MB of a process', Math.max(...servers.map((server) => server.peakMb())), megabytes);
    const ratios = [steady.cpu / relay.steady.cpu, turnover.cpu / relay.turnover.cpu] as const;
    say(
      `  CPU a move, as a ratio to the relay's: ${ratios[0].toFixed(2)} steady, ${ratios[1].toFixed(2)} with turnover (aim ${CPU_RATIO})`,
    );
    await strain(hall, servers, storage, extra, load);
    check('forfeits, refusals, lost moves and dropped sockets', sum([...hall.failures.values()]), 0);
    for (const [what, count] of hall.failures) say(`    ${count} × ${what}`);
  } finally {
    hall.clear();
    await Promise.all(servers.map((server) => server.stop()));
  }
}

await reportFailure('load', async () => {
  const flags = readFlags(process.argv.slice(2), [
    'only',
    'games',
    'rate',
    'seconds',
    'turnover-rate',
    'soak',
    'ping-ms',
    'database-url',
  ]);
  const number = numberFlags(flags);
  const url = flags['database-url'];
  const kinds = url ? (['postgres'] as const) : flags.only ? [oneOf('--only', flags.only, DATABASES)] : DATABASES;
  for (const kind of kinds) {
    const usual = TARGETS[kind];
    const games = number('games', usual.games, 1, 9000);
    const scaled = (rate: number) => Math.ceil((rate * games) / usual.games);
    const load = {
      games,
      rate: number('rate', scaled(usual.rate), 1, 50_000),
      seconds: number('seconds', 60, 1, 600),
      turnoverRate: number('turnover-rate', scaled(usual.turnoverRate), 1, 50_000),
      turnoverSeconds: 60 * number('soak', 0, 0, 240) || TURNOVER_SECONDS,
      pingMs: number('ping-ms', 0, 0, 60_000),
    };
    if (roundsBeforeTurnover(load) > MOST_ROUNDS)
      throw new UsageError(`that is more than ${MOST_ROUNDS} moves in each game; lower --seconds or --rate`);
    await (url ? run(kind, { url }, load) : withStorage(kind, (storage) => run(kind, storage, load)));
  }
});
