// The traffic of real pages, over real sockets on loopback: moves, pings, quick pairing, and games that begin and end.
// It goes to a bare relay, to the first release if `--baseline` names a built checkout of it, and to `senk serve`.

import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { randomText } from '../src/server/platform/database/ids.ts';
import type { Storage } from '../src/server/platform/database/open.ts';
import { clearProgress } from '../tools/progress.ts';
import { type ServerProcess, startProcess, startSenk } from '../tools/site/process.ts';
import { type Account, DATABASES, type DatabaseKind, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { sum } from '../tools/statistics.ts';
import { LoadGenerator } from './load/generator.ts';
import { describe, type Load, type Measured, measure } from './load/measure.ts';
import { CURRENT_PAGE, FIRST_RELEASE_PAGE, type PageTraffic } from './load/page.ts';
import { senkTarget } from './load/senk-target.ts';

const TARGETS = {
  sqlite: { processes: 1, games: 5000, rate: 2200, p99: 50, megabytes: 600 },
  postgres: { processes: 2, games: 2000, rate: 1000, p99: 100, megabytes: 500 },
};
const MASS_RECONNECT = { clients: 10_000, seconds: 20 };
/** At any moment some players are between games, so this share more are started. */
const SPARE_GAMES = 0.02;
/** Games asked for at the end, of which the server has room for half. */
const EXTRA_GAMES = 200;
const PARTS = ['relay', 'requests', 'recovery'] as const;

interface Plan extends Load {
  readonly kind: DatabaseKind;
  readonly url: string | undefined;
  readonly baseline: string | undefined;
  readonly page: PageTraffic;
  readonly skipped: readonly string[];
}

const gamesToStart = ({ games }: Load): number => Math.ceil(games * (1 + SPARE_GAMES));

const trafficOf = (page: PageTraffic, { skipped }: Plan): PageTraffic =>
  skipped.includes('requests') ? { ...page, onGameEnd: [], onLobby: [], onGameStart: () => [] } : page;

function say(line: string): void {
  clearProgress();
  console.log(line);
}

function check(label: string, value: number, max: number, digits = 0): void {
  const isMet = value <= max;
  say(`  ${isMet ? 'met   ' : 'MISSED'} ${label}: ${value.toFixed(digits)} (target ${max.toFixed(digits)} or less)`);
  if (!isMet) process.exitCode = 1;
}

async function measureRelay(plan: Plan): Promise<Measured> {
  const relay = await startProcess(['--import', 'tsx', 'bench/load/relay.ts']);
  const generator = new LoadGenerator(
    { port: () => relay.port, startGame: async () => randomText() },
    trafficOf(plan.page, plan),
  );
  const accounts = Array.from({ length: 2 * gamesToStart(plan) }, () => ({ id: '', name: '', cookie: '' }));
  await generator.startGames('Relay', accounts);
  const measured = await measure('Relay', generator, [relay], plan);
  generator.stop();
  await relay.stop();
  say(`  Relay: ${describe(measured)}`);
  return measured;
}

/** After the measurement: a crowd that loses its connections, a crash, and more games than fit. */
async function checkRecovery(generator: LoadGenerator, restart: () => Promise<void>, extra: Account[], plan: Plan) {
  const crowd = generator.games.slice(0, MASS_RECONNECT.clients / 2);
  const label = `seconds for ${2 * crowd.length} clients cut at once to be back`;
  check(label, await generator.reconnect(crowd), MASS_RECONNECT.seconds, 1);
  const seconds = await generator.reconnect(generator.games, restart);
  say(`  After kill -9 and a restart, all ${2 * generator.games.length} clients were back in ${seconds.toFixed(1)} s`);
  const turnedAway = await generator.startGames('More games', extra);
  say(`  Of ${extra.length / 2} more games, ${turnedAway} were turned away, with ${generator.games.length} in play`);
  const { delays } = await generator.play('Playing on', plan.rate, (2 * plan.games) / plan.rate);
  await generator.rest();
  say(`  The games then took ${delays.length} more moves`);
}

/** Without a `checkout`, it is this one, whose recovery is checked too. */
async function measureSenk(storage: Storage, plan: Plan, checkout?: string) {
  const label = checkout ? 'Baseline' : 'Senk';
  const { processes } = TARGETS[plan.kind];
  const accounts = await seedAccounts(storage, 2 * (gamesToStart(plan) + EXTRA_GAMES));
  const extra = accounts.splice(2 * gamesToStart(plan));
  const env = {
    // Starting all the games takes longer than a first move may.
    SENK_FIRST_MOVE_SECONDS: '600',
    SENK_MAX_GAMES: String(Math.ceil((gamesToStart(plan) + EXTRA_GAMES / 2) / processes)),
  };
  const servers: ServerProcess[] = [];
  for (let index = 0; index < processes; index++) servers.push(await startSenk(storage, 0, env, checkout));
  const restart = async () => {
    for (const [index, server] of servers.entries()) {
      await server.stop('SIGKILL');
      servers[index] = await startSenk(storage, server.port, env);
    }
  };
  const generator = new LoadGenerator(senkTarget(servers), trafficOf(checkout ? FIRST_RELEASE_PAGE : plan.page, plan));
  try {
    if ((await generator.startGames(label, accounts)) > 0) throw new Error('the server turned games away');
    const measured = await measure(label, generator, servers, plan);
    say(`  ${label}: ${describe(measured)}`);
    if (!checkout && !plan.skipped.includes('recovery')) await checkRecovery(generator, restart, extra, plan);
    for (const [what, count] of generator.failures) say(`    ${count} × ${what}`);
    return { ...measured, failures: sum([...generator.failures.values()]) };
  } finally {
    generator.stop();
    await Promise.all(servers.map((server) => server.stop()));
  }
}

async function run(plan: Plan): Promise<void> {
  const { kind, url, games, rate } = plan;
  const { processes, p99, megabytes } = TARGETS[kind];
  say(`${kind}, ${processes === 1 ? 'one process' : `${processes} processes`}: ${games} games, ${rate} moves a second`);
  const relay = plan.skipped.includes('relay') ? undefined : await measureRelay(plan);
  const baseline = plan.baseline && (await withStorage(kind, (storage) => measureSenk(storage, plan, plan.baseline)));
  const senk = await (url ? measureSenk({ url }, plan) : withStorage(kind, (storage) => measureSenk(storage, plan)));
  check('p99 in ms, from a move to the opponent', senk.p99, Math.max(p99, 2 * (relay?.p99 ?? 0)), 1);
  if (baseline) check("CPU a move, as a ratio to the baseline's", senk.cpu / baseline.cpu, 1, 2);
  check('games short of the load, at the worst moment, in %', Math.max(0, 100 - (100 * senk.minGames) / games), 2, 1);
  check('peak MB of a process', senk.peakMb, megabytes);
  check('forfeits, refusals, lost moves and dropped sockets', senk.failures, 0);
  if (relay) say(`  CPU a move, as a ratio to the relay's: ${(senk.cpu / relay.cpu).toFixed(2)}`);
}

await reportFailure('load', async () => {
  const flags = readFlags(process.argv.slice(2), [
    'only',
    'games',
    'rate',
    'turnover-rate',
    'seconds',
    'soak',
    'ping-ms',
    'database-url',
    'baseline',
    'skip',
  ]);
  const number = numberFlags(flags);
  const url = flags['database-url'];
  const kinds = url ? (['postgres'] as const) : flags.only ? [oneOf('--only', flags.only, DATABASES)] : DATABASES;
  for (const kind of kinds) {
    const target = TARGETS[kind];
    const games = number('games', target.games, 10, 9000);
    await run({
      kind,
      url,
      games,
      // Games always turn over, so the two flags mean the same.
      rate: number(
        'rate',
        number('turnover-rate', Math.ceil((target.rate * games) / target.games), 1, 50_000),
        1,
        50_000,
      ),
      seconds: 60 * number('soak', 0, 0, 240) || number('seconds', 60, 1, 600),
      page: { ...CURRENT_PAGE, pingAfterMs: number('ping-ms', CURRENT_PAGE.pingAfterMs, 0, 60_000) },
      baseline: flags.baseline,
      skipped: flags.skip?.split(',').map((part) => oneOf('--skip', part, PARTS)) ?? [],
    });
  }
});
