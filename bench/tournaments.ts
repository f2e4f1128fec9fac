// A large Swiss and a large arena, each played to its end while other games go on.

import { setTimeout as sleep } from 'node:timers/promises';
import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import type { Tournament, TournamentEvent, TournamentView } from '../src/protocol/tournaments.ts';
import type { Storage } from '../src/server/platform/database/open.ts';
import { clearProgress } from '../tools/progress.ts';
import { seededRandom } from '../tools/random.ts';
import { openSocket, requestJson } from '../tools/site/client.ts';
import { startSenk } from '../tools/site/process.ts';
import { type Account, DATABASES, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { quantile } from '../tools/statistics.ts';
import { LoadGenerator } from './load/generator.ts';
import { CURRENT_PAGE } from './load/page.ts';
import { senkTarget } from './load/senk-target.ts';
import { enter, type Field } from './tournaments/entrant.ts';

const FORMATS = ['swiss', 'arena'] as const;
const PLAYERS = { swiss: 500, arena: 1000 };
const OTHERS = { games: 200, rate: 100 };
const TARGETS = { pairingMs: 2000, p99Ms: 100, roundBytes: 30_000 };
/** The phones take their seats in this time after a round is paired. */
const SEATING_MS = 2000;

interface Plan {
  readonly format: (typeof FORMATS)[number];
  /** The mean for a move in the first round of a Swiss. A long round costs a phone more. */
  readonly firstThinkMs: number;
}

function report(label: string, value: number, limit: number, unit: string): void {
  console.log(`  ${value <= limit ? 'met   ' : 'MISSED'} ${label}: ${Math.round(value)} ${unit} (target: ${limit})`);
  if (value > limit) process.exitCode = 1;
}

/** Starts each round when the last is over. Returns when each was asked for, and when all its games had been made. */
async function organise({ path, port }: Field, { cookie }: Account) {
  const view: Partial<TournamentView> = {};
  const socket = openSocket(port(), `${path}/socket`, cookie);
  socket.on('message', (data) => Object.assign(view, JSON.parse(String(data)) as TournamentEvent));
  const pairings: { from: number; to: number }[] = [];
  for (; view.summary?.state !== 'finished'; await sleep(500)) {
    const { summary, counts } = view;
    if (summary?.round !== pairings.length || counts?.games !== 0) continue;
    if (summary.round >= (summary.rounds ?? 1)) continue;
    const from = performance.now();
    await requestJson(port(), `${path}/${summary.round === 0 ? 'start' : 'next'}`, cookie, {});
    pairings.push({ from, to: performance.now() });
    await sleep(SEATING_MS);
  }
  socket.terminate();
  return pairings;
}

async function run(storage: Storage, { format, firstThinkMs }: Plan): Promise<void> {
  const accounts = await seedAccounts(storage, 1 + PLAYERS[format] + 2 * OTHERS.games);
  const servers = await Promise.all(('url' in storage ? [1, 2] : [1]).map(() => startSenk(storage)));
  const target = senkTarget(servers);
  const organiser = accounts.pop() as Account;
  const terms = { name: 'Cup', format, rated: true, clock: { initialMs: 600_000, incrementMs: 5000 }, minutes: 3 };
  const { id } = await requestJson<{ id: string }>(target.port(), '/api/tournaments', organiser.cookie, terms);
  const random = seededRandom(1);
  const thinkMs = (round: number) => 2 * random() * (format === 'arena' ? 1000 : round === 1 ? firstThinkMs : 300);
  const field = { path: `/api/tournaments/${id}`, isArena: format === 'arena', port: target.port, thinkMs };
  const entrants = [];
  for (const account of accounts.splice(0, PLAYERS[format])) entrants.push(await enter(field, account));

  const generator = new LoadGenerator(target, CURRENT_PAGE);
  await generator.startGames('Other games', accounts);
  await generator.play('Warming up', OTHERS.rate, 5);
  const seconds: { from: number; delays: number[] }[] = [];
  let isOver = false;
  const organised = organise(field, organiser).finally(() => {
    isOver = true;
  });
  while (!isOver) seconds.push({ from: performance.now(), ...(await generator.play(format, OTHERS.rate, 1)) });
  const pairings = await organised;
  await generator.rest();
  generator.stop();
  clearProgress();

  const end = await requestJson<Tournament>(target.port(), field.path);
  const unplayed = end.pairings.filter(({ forfeit, result }) => forfeit || !result).length;
  const peakMb = Math.max(...servers.map((server) => server.peakMb()));
  console.log(
    `${format}: ${end.standings.length} players, ${end.round} rounds and ${end.pairings.length} games in ${seconds.length} s; ${peakMb.toFixed(0)} MB`,
  );
  const p99 = (some: typeof seconds) =>
    quantile(
      some.flatMap(({ delays }) => delays),
      0.99,
    );
  const whilePairing = seconds.filter((second) =>
    pairings.some(({ from, to }) => second.from + 1000 > from && second.from < to + SEATING_MS),
  );
  const slowest = Math.max(...pairings.map(({ from, to }) => to - from));
  report('Slowest round to be paired and have its games', slowest, TARGETS.pairingMs, 'ms');
  report("Other games' p99, throughout", p99(seconds), TARGETS.p99Ms, 'ms');
  report("Other games' p99, as rounds begin", p99(whilePairing), TARGETS.p99Ms, 'ms');
  const mostBytes = Math.max(...entrants.flatMap(({ bytes }) => bytes));
  report('Most that a round cost a phone', mostBytes, TARGETS.roundBytes, 'B');
  for (const entrant of entrants) entrant.cut();
  await Promise.all(servers.map((server) => server.stop()));
  if (unplayed > 0 || end.endedEarly || generator.failures.size > 0)
    throw new Error(
      `${unplayed} games unplayed; ended early: ${end.endedEarly}; ${[...generator.failures].join('; ')}`,
    );
}

await reportFailure('tournaments', async () => {
  const flags = readFlags(process.argv.slice(2), ['database', 'only', 'think']);
  const kind = oneOf('--database', flags.database ?? 'sqlite', DATABASES);
  const firstThinkMs = numberFlags(flags)('think', 300, 0, 20_000);
  for (const format of flags.only ? [oneOf('--only', flags.only, FORMATS)] : FORMATS)
    await withStorage(kind, (storage) => run(storage, { format, firstThinkMs }));
});
