// Plays rated games while the site is killed, frozen, cut off and slowed, and then checks the history.
// The seed fixes the faults and the players' choices. It cannot fix how the processes interleave.

import { setTimeout as sleep } from 'node:timers/promises';
import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { openDatabase, type Storage } from '../src/server/platform/database/open.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { mixSeeds, pick, type Random, seededRandom } from '../tools/random.ts';
import { requestJson } from '../tools/site/client.ts';
import { DATABASES, type Postgres, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { audit, type History, longestTurn, MOST_TURN_MS, type Sighting } from './faults/audit.ts';
import { Bot, type Crowd } from './faults/bot.ts';
import { type Member, startMember, stopMember } from './faults/cluster.ts';
import { TROUBLES } from './faults/troubles.ts';

const THINK_MS = 500;
/** How long a player may need to notice that their network has failed, and to come back. */
const AFTERMATH_MS = 4000;
/** A seek on a connection that was cut silently stands until the heartbeat finds it, and may still make a game. */
const LAST_SEEK_MS = 11_000;
const WIND_DOWN_MS = 90_000;

interface Plan {
  readonly seed: number;
  readonly faults: number;
  readonly players: number;
  readonly processes: number;
  readonly leastGames: number;
}

/** Every kind once, in a random order, before any kind comes again. */
function* troublesFor(postgres: Postgres | undefined, random: Random) {
  for (;;) {
    const kinds = TROUBLES.filter(({ needsPostgres }) => postgres || !needsPostgres);
    while (kinds.length > 0) yield* kinds.splice(Math.floor(random() * kinds.length), 1);
  }
}

async function strike(members: readonly Member[], postgres: Postgres | undefined, { seed, faults }: Plan) {
  const random = seededRandom(seed);
  const counts = new Map<string, number>();
  const excuses = [];
  let done = 0;
  for (const trouble of troublesFor(postgres, random)) {
    if (done++ === faults) break;
    await sleep(300 + random() * 1500);
    showProgress(trouble.name, done / faults);
    const from = Date.now();
    await trouble.happen({ member: pick(random, members), postgres });
    if (trouble.isThePlayers) excuses.push({ from, to: Date.now() + AFTERMATH_MS });
    counts.set(trouble.name, (counts.get(trouble.name) ?? 0) + 1);
    if (!members.every(({ server }) => server.isRunning()))
      throw new Error(`a process did not survive: ${trouble.name}`);
  }
  return { counts, excuses };
}

async function until(isDone: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = performance.now() + WIND_DOWN_MS; !(await isDone()) && performance.now() < end; ) await sleep(250);
}

async function readHistory(storage: Storage): Promise<Omit<History, 'sightings' | 'excuses'>> {
  const db = await openDatabase(storage);
  const history = {
    games: await db.selectFrom('games').selectAll().execute(),
    players: await db.selectFrom('players').selectAll().execute(),
    challenges: await db.selectFrom('challenges').selectAll().execute(),
    merits: await db.selectFrom('merits').selectAll().execute(),
  };
  await db.destroy();
  return history;
}

async function run(storage: Storage, postgres: Postgres | undefined, plan: Plan): Promise<void> {
  const accounts = await seedAccounts(storage, plan.players);
  const members = await Promise.all(Array.from({ length: plan.processes }, () => startMember(storage, postgres)));
  const sightings: Sighting[] = [];
  const ended = new Set<string>();
  const crowd: Crowd = {
    ports: members.map(({ front }) => front.port),
    invitations: [],
    isWindingDown: false,
    thinkMs: THINK_MS,
    repeats: 0,
    saw({ id, version, moves, result }) {
      sightings.push({ id, version, moves, result });
      if (result) ended.add(id);
    },
  };
  const bots = accounts.map((account, index) => new Bot(account, crowd, seededRandom(mixSeeds(plan.seed, index))));
  const isIdle = async () => {
    for (const { cookie } of accounts) {
      const me = await requestJson<{ playing: string[] }>(crowd.ports[0] ?? 0, '/api/me', cookie).catch(
        () => undefined,
      );
      if (me?.playing.length !== 0) return false;
    }
    return true;
  };
  for (const bot of bots) void bot.live();
  let struck: Awaited<ReturnType<typeof strike>>;
  try {
    struck = await strike(members, postgres, plan);
    crowd.thinkMs = 50;
    await until(() => ended.size >= plan.leastGames);
    crowd.isWindingDown = true;
    await sleep(LAST_SEEK_MS);
    await until(isIdle);
  } finally {
    for (const bot of bots) bot.stop();
    await Promise.all(members.map(stopMember));
  }

  const history = { ...(await readHistory(storage)), sightings, excuses: struck.excuses };
  const wrongs = audit(history);
  if (ended.size < plan.leastGames) wrongs.push(`only ${ended.size} games were finished`);
  clearProgress();
  console.log(
    `Seed ${plan.seed}: ${plan.faults} faults, on ${postgres ? `PostgreSQL with ${plan.processes} processes` : 'SQLite'}`,
  );
  for (const [name, count] of [...struck.counts].sort()) console.log(`  ${count} × ${name}`);
  console.log(
    `${history.games.length} games, ${sightings.length} snapshots seen, ${crowd.repeats} moves sent again on purpose`,
  );
  console.log(
    `The longest turn charged, the players' own faults aside: ${longestTurn(history)} ms (at most ${MOST_TURN_MS})`,
  );
  console.log(
    wrongs.length === 0
      ? 'The history is sound.'
      : `${wrongs.length} things are wrong:\n${wrongs.slice(0, 30).join('\n')}`,
  );
  if (wrongs.length > 0) process.exitCode = 1;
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
    leastGames: number('games', 200, 1, 1_000_000),
  };
  await withStorage(kind, (storage, postgres) => run(storage, postgres, plan));
});
