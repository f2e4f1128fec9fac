// Plays rated games, live, slow and in tournaments, while the site is killed, frozen, cut off and slowed, and then checks
// the history. The seed fixes the faults and the players' choices. It cannot fix how the processes interleave.

import { setTimeout as sleep } from 'node:timers/promises';
import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { openDatabase, type Storage } from '../src/server/platform/database/open.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { mixSeeds, pick, type Random, seededRandom } from '../tools/random.ts';
import { requestJson } from '../tools/site/client.ts';
import { DATABASES, type Postgres, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { audit, type History, longestTurn, MAX_TURN_MS, type SeenSnapshot } from './faults/audit.ts';
import { Bot, type BotContext } from './faults/bot.ts';
import { type ClusterNode, startNode, stopNode } from './faults/cluster.ts';
import { FAULTS } from './faults/kinds.ts';
import { ORGANISED, organise } from './faults/organiser.ts';
import { playSlowGames } from './faults/slow-bot.ts';

const THINK_MS = 500;
/** One player in this many has slow games beside their live one. */
const SLOW_SHARE = 4;
/** How long a player may need to notice that their network has failed, and to come back. */
const RECOVERY_MS = 4000;
/** A seek on a connection that was cut silently stands until the heartbeat finds it, and may still make a game. */
const LAST_SEEK_MS = 11_000;
const WIND_DOWN_MS = 90_000;
/** Of each tournament. An odd field has byes. */
const ENTRANTS = 5;

interface Plan {
  readonly seed: number;
  readonly faults: number;
  readonly players: number;
  readonly processes: number;
  readonly minGames: number;
}

/** Every kind once, in a random order, before any kind comes again. */
function* shuffledFaults(postgres: Postgres | undefined, random: Random) {
  for (;;) {
    const kinds = FAULTS.filter(({ needsPostgres }) => postgres || !needsPostgres);
    while (kinds.length > 0) yield* kinds.splice(Math.floor(random() * kinds.length), 1);
  }
}

async function injectFaults(nodes: readonly ClusterNode[], postgres: Postgres | undefined, { seed, faults }: Plan) {
  const random = seededRandom(seed);
  const counts = new Map<string, number>();
  const excusedPeriods = [];
  let done = 0;
  for (const fault of shuffledFaults(postgres, random)) {
    if (done++ === faults) break;
    await sleep(300 + random() * 1500);
    showProgress(fault.name, done / faults);
    const from = Date.now();
    await fault.inject({ node: pick(random, nodes), postgres });
    if (fault.isPlayersNetwork) excusedPeriods.push({ from, to: Date.now() + RECOVERY_MS });
    counts.set(fault.name, (counts.get(fault.name) ?? 0) + 1);
    if (!nodes.every(({ server }) => server.isRunning())) throw new Error(`a process did not survive: ${fault.name}`);
  }
  return { counts, excusedPeriods };
}

async function until(isDone: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = performance.now() + WIND_DOWN_MS; !(await isDone()) && performance.now() < end; ) await sleep(250);
}

async function readHistory(storage: Storage): Promise<Omit<History, 'snapshots' | 'excusedPeriods'>> {
  const db = await openDatabase(storage);
  const history = {
    games: await db.selectFrom('games').selectAll().execute(),
    players: await db.selectFrom('players').selectAll().execute(),
    challenges: await db.selectFrom('challenges').selectAll().execute(),
    merits: await db.selectFrom('merits').selectAll().execute(),
    tournaments: await db.selectFrom('tournaments').selectAll().execute(),
    entrants: await db.selectFrom('entrants').selectAll().execute(),
    pairings: await db.selectFrom('pairings').selectAll().execute(),
  };
  await db.destroy();
  return history;
}

async function run(storage: Storage, postgres: Postgres | undefined, plan: Plan): Promise<void> {
  const accounts = await seedAccounts(storage, plan.players + ORGANISED.length * ENTRANTS);
  const nodes = await Promise.all(Array.from({ length: plan.processes }, () => startNode(storage, postgres)));
  const snapshots: SeenSnapshot[] = [];
  const ended = new Set<string>();
  const context: BotContext = {
    ports: nodes.map(({ clientProxy }) => clientProxy.port),
    challengeIds: [],
    slowChallengeIds: [],
    isWindingDown: false,
    thinkMs: THINK_MS,
    repeats: 0,
    recordSnapshot({ id, version, moves, result, daysPerMove }) {
      snapshots.push({ id, version, moves, result });
      if (result && !daysPerMove) ended.add(id);
    },
  };
  const bots = accounts.map((account, index) => new Bot(account, context, seededRandom(mixSeeds(plan.seed, index))));
  const isIdle = async () => {
    for (const { cookie } of accounts) {
      const ask = (path: string) =>
        requestJson<Record<string, unknown[]>>(context.ports[0] ?? 0, path, cookie).catch(() => undefined);
      if ((await ask('/api/me'))?.playing?.length !== 0 || (await ask('/api/me/turns'))?.games?.length !== 0)
        return false;
    }
    return true;
  };
  for (const [index, bot] of bots.entries()) void bot.run(index < plan.players);
  const stopped = new AbortController();
  let organising: number = ORGANISED.length;
  for (const [index, terms] of ORGANISED.entries()) {
    const field = accounts.slice(plan.players + index * ENTRANTS).slice(0, ENTRANTS);
    void organise(terms, field, context, stopped.signal).then(() => organising--);
  }
  for (const [index, account] of accounts.slice(0, plan.players).entries())
    if (index % SLOW_SHARE === 0)
      void playSlowGames(account, context, seededRandom(mixSeeds(plan.seed, accounts.length + index)), stopped.signal);
  let injected: Awaited<ReturnType<typeof injectFaults>>;
  try {
    injected = await injectFaults(nodes, postgres, plan);
    context.thinkMs = 50;
    await until(() => ended.size >= plan.minGames);
    context.isWindingDown = true;
    await sleep(LAST_SEEK_MS);
    await until(async () => organising === 0 && (await isIdle()));
  } finally {
    for (const bot of bots) bot.stop();
    stopped.abort();
    await Promise.all(nodes.map(stopNode));
  }

  const history = { ...(await readHistory(storage)), snapshots, excusedPeriods: injected.excusedPeriods };
  const problems = audit(history);
  if (ended.size < plan.minGames) problems.push(`only ${ended.size} live games were finished`);
  const slowGames = history.games.filter(({ days }) => days).length;
  if (slowGames === 0 && plan.players > SLOW_SHARE) problems.push('no slow game was played');
  for (const { format } of ORGANISED)
    if (!history.tournaments.some((row) => row.format === format && row.round > 0))
      problems.push(`no ${format} was played`);
  clearProgress();
  console.log(
    `Seed ${plan.seed}: ${plan.faults} faults, on ${postgres ? `PostgreSQL with ${plan.processes} processes` : 'SQLite'}`,
  );
  for (const [name, count] of [...injected.counts].sort()) console.log(`  ${count} × ${name}`);
  console.log(
    `${history.games.length} games, ${slowGames} of them slow and ${history.pairings.filter(({ game_id }) => game_id).length} in ${history.tournaments.length} tournaments; ${snapshots.length} snapshots seen, ${context.repeats} moves sent again on purpose`,
  );
  console.log(
    `The longest turn charged, the players' own faults aside: ${longestTurn(history)} ms (at most ${MAX_TURN_MS})`,
  );
  console.log(
    problems.length === 0
      ? 'The history is sound.'
      : `${problems.length} things are wrong:\n${problems.slice(0, 30).join('\n')}`,
  );
  if (problems.length > 0) process.exitCode = 1;
}

await reportFailure('faults', async () => {
  const flags = readFlags(process.argv.slice(2), ['database', 'seed', 'faults', 'players', 'processes', 'games']);
  const number = numberFlags(flags);
  const kind = oneOf('--database', flags.database ?? 'postgres', DATABASES);
  const plan = {
    seed: number('seed', 1, 0, 2 ** 31 - 1),
    faults: number('faults', 110, 0, 10_000),
    players: number('players', 80, 2, 2000),
    processes: kind === 'sqlite' ? 1 : number('processes', 3, 1, 8),
    minGames: number('games', 200, 1, 1_000_000),
  };
  await withStorage(kind, (storage, postgres) => run(storage, postgres, plan));
});
