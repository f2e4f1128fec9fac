// What streaming a long history costs the server, and the live games on it.

import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { sql } from 'kysely';
import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { openDatabase, type Storage } from '../src/server/platform/database/open.ts';
import { clearProgress } from '../tools/progress.ts';
import { requestJson } from '../tools/site/client.ts';
import { seedFinishedGames } from '../tools/site/finished-games.ts';
import { type ServerProcess, startSenk } from '../tools/site/process.ts';
import { DATABASES, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { quantile } from '../tools/statistics.ts';
import { LoadGenerator } from './load/generator.ts';
import { CURRENT_PAGE } from './load/page.ts';
import { senkTarget } from './load/senk-target.ts';

const LIVE = { games: 500, rate: 250 };
const MAX_RATIO = 1.5;
const PHASES = 4;
const PHASE_SECONDS = 5;
/** Long enough for every buffer between the two ends to fill. */
const STALL_MS = 10_000;
const NEWLINE = 10;

function report(label: string, isMet: boolean): void {
  console.log(`  ${isMet ? 'met   ' : 'MISSED'} ${label}`);
  if (!isMet) process.exitCode = 1;
}

/** A client that counts the games, each of which ends a line in both formats. */
async function startReader({ port }: ServerProcess, path: string, isGzipped: boolean) {
  const headers = { 'accept-encoding': isGzipped ? 'gzip' : 'identity' };
  const [response] = (await once(get({ host: '127.0.0.1', port, path, headers }), 'response')) as [IncomingMessage];
  const reader = { response, games: 0, bytes: 0 };
  (isGzipped ? response.pipe(createGunzip()) : response).on('data', (chunk: Buffer) => {
    reader.bytes += chunk.length;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) reader.games++;
  });
  return reader;
}

async function oldestTransactionSeconds(storage: Storage): Promise<number> {
  const db = await openDatabase(storage);
  const { rows } = await sql<{ age: number }>`
    select coalesce(max(extract(epoch from now() - xact_start)), 0)::float as age from pg_stat_activity
    where backend_type = 'client backend'`.execute(db);
  await db.destroy();
  return rows[0]?.age ?? 0;
}

/** One whole export, whose reader stalls at first. The first quarter also has the filling of caches. */
async function measureMemory(server: ServerProcess, storage: Storage, path: string, count: number): Promise<void> {
  // Gzipped, the whole export could wait in the system's buffers.
  const reader = await startReader(server, path, false);
  reader.response.pause();
  await sleep(STALL_MS);
  if ('url' in storage) {
    const age = await oldestTransactionSeconds(storage);
    report(`The oldest transaction while the reader stalls: ${age.toFixed(2)} s`, age < 1);
  } else {
    // SQLite has one connection, so a transaction that was held would stop this write.
    const guest = await requestJson(server.port, '/api/guest', '', {}, 2000).catch(() => undefined);
    report('A write is stored while the reader stalls', guest !== undefined);
  }
  reader.response.resume();
  const began = performance.now();
  const byQuarter = [0, 0, 0, 0];
  for (; !reader.response.closed; await sleep(200)) {
    const quarter = Math.min(3, Math.floor((4 * reader.games) / count));
    byQuarter[quarter] = Math.max(byQuarter[quarter] ?? 0, server.residentMb());
  }
  const seconds = (performance.now() - began) / 1000;
  report(
    `${reader.games} games, ${(reader.bytes / 1e6).toFixed(0)} MB, in ${seconds.toFixed(0)} s`,
    reader.games === count,
  );
  const [, second = 0, , last = 0] = byQuarter;
  const memory = byQuarter.map((megabytes) => megabytes.toFixed(0)).join(', ');
  report(
    `Resident memory in each quarter: ${memory} MB; the last to the second, ${(last / second).toFixed(2)}`,
    last <= 1.1 * second,
  );
}

/** Phases with no export, and with one that is read as fast as it comes, take turns. */
async function measureLiveGames(server: ServerProcess, generator: LoadGenerator, path: string): Promise<void> {
  const delays = { quiet: [] as number[], busy: [] as number[] };
  await generator.play('Warming up', LIVE.rate, 2 * PHASE_SECONDS);
  for (let phase = 0; phase < PHASES; phase++) {
    delays.quiet.push(...(await generator.play('With no export', LIVE.rate, PHASE_SECONDS)).delays);
    const reader = await startReader(server, path, true);
    delays.busy.push(...(await generator.play('With an export', LIVE.rate, PHASE_SECONDS)).delays);
    if (reader.response.complete) throw new Error('the export ended before its phase did');
    reader.response.destroy();
  }
  await generator.rest();
  clearProgress();
  const [quiet = 0, busy = 0] = [delays.quiet, delays.busy].map((own) => quantile(own, 0.99));
  const p99s = `${quiet.toFixed(1)} ms with no export, and ${busy.toFixed(1)} ms with one`;
  report(`A live move's p99: ${p99s}, a ratio of ${(busy / quiet).toFixed(2)}`, busy <= MAX_RATIO * quiet);
  if (generator.failures.size > 0) throw new Error(`live games failed: ${[...generator.failures].join('; ')}`);
}

async function run(storage: Storage, count: number): Promise<void> {
  const [veteran, rival, ...players] = await seedAccounts(storage, 2 + 2 * LIVE.games);
  await seedFinishedGames(storage, [veteran?.id ?? '', rival?.id ?? ''], count, (game) => 1000 * game);
  const server = await startSenk(storage);
  const path = `/api/players/${veteran?.name}/games.ndjson`;
  await measureMemory(server, storage, path, count);
  const generator = new LoadGenerator(senkTarget([server]), CURRENT_PAGE);
  await generator.startGames('Live games', players);
  await measureLiveGames(server, generator, path).finally(() => generator.stop());
  await server.stop();
}

await reportFailure('exports', async () => {
  const flags = readFlags(process.argv.slice(2), ['database', 'games']);
  const count = numberFlags(flags)('games', 100_000, 50_000, 2_000_000);
  for (const kind of flags.database ? [oneOf('--database', flags.database, DATABASES)] : DATABASES) {
    console.log(kind);
    await withStorage(kind, (storage) => run(storage, count));
  }
});
