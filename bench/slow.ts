// What slow games cost: a phone, for one move; and the server, for many games in play.

import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import type { Turn } from '../src/protocol/turns.ts';
import type { Storage } from '../src/server/platform/database/open.ts';
import { requestJson } from '../tools/site/client.ts';
import type { ServerProcess } from '../tools/site/process.ts';
import { type Account, DATABASES, type DatabaseKind, seedAccounts, withStorage } from '../tools/site/storage.ts';
import { compareRequests, compareStarts, reportMedians } from './history/compare.ts';
import { LoadGenerator } from './load/generator.ts';
import { measure } from './load/measure.ts';
import { CURRENT_PAGE } from './load/page.ts';
import { senkTarget } from './load/senk-target.ts';
import { measureVisit } from './slow/data.ts';
import { GAMES_EACH, seedSlowGames } from './slow/seed.ts';

const MAX_RATIO = 1.5;
const MAX_VISIT_BYTES = 10_000;
const LIVE = { games: 500, rate: 250, seconds: 20 };
const LIVE_ROUNDS = 3;
const PARTS = ['data', ...DATABASES] as const;

async function liveP99(server: ServerProcess, accounts: readonly Account[]): Promise<number> {
  const generator = new LoadGenerator(senkTarget([server]), CURRENT_PAGE);
  try {
    await generator.startGames('Live games', accounts);
    const { p99 } = await measure('Live games', generator, [server], LIVE);
    if (generator.failures.size > 0) throw new Error(`live games failed: ${[...generator.failures].join('; ')}`);
    return p99;
  } finally {
    generator.stop();
  }
}

/** The first site has only the games of the player whose list is asked for. */
async function compare(storages: readonly Storage[], games: number): Promise<void> {
  const accountCount = Math.max(2 * LIVE.games * LIVE_ROUNDS, Math.ceil((2 * games) / GAMES_EACH));
  const accounts: Account[][] = [];
  for (const [index, storage] of storages.entries()) {
    accounts.push(await seedAccounts(storage, accountCount));
    await seedSlowGames(storage, accounts[index] ?? [], index === 0 ? GAMES_EACH : games);
  }
  const servers = await compareStarts(storages, MAX_RATIO);
  await compareRequests(`A list of ${GAMES_EACH} turns`, servers, MAX_RATIO, async (port) => {
    const viewer = accounts[servers.findIndex((server) => server.port === port)]?.[0];
    const { games: turns } = await requestJson<{ games: Turn[] }>(port, '/api/me/turns', viewer?.cookie);
    if (turns.length !== GAMES_EACH) throw new Error(`the list has ${turns.length} games`);
  });
  const p99s = servers.map((): number[] => []);
  for (let round = 0; round < LIVE_ROUNDS; round++) {
    for (const [index, server] of servers.entries()) {
      // Each round has players of its own, since those of the last are still in the games that they left.
      p99s[index]?.push(await liveP99(server, accounts[index]?.splice(-2 * LIVE.games) ?? []));
    }
  }
  reportMedians(`A live move's p99, among ${LIVE.games} live games`, p99s, MAX_RATIO);
  await Promise.all(servers.map((server) => server.stop('SIGTERM')));
}

function measureServer(kind: DatabaseKind, games: number): Promise<void> {
  console.log(`${kind}: medians with no other slow game, and with ${games} (target: a ratio of ${MAX_RATIO})`);
  return withStorage(kind, (small) => withStorage(kind, (large) => compare([small, large], games)));
}

async function measureData(): Promise<void> {
  console.log(`Opening the app and making one slow move, both ways (target: ${MAX_VISIT_BYTES} B)`);
  for (const games of [1, 10, 50]) {
    const bytes = await measureVisit(games);
    console.log(`  ${bytes <= MAX_VISIT_BYTES ? 'met   ' : 'MISSED'} With ${games} in play: ${bytes} B`);
    if (bytes > MAX_VISIT_BYTES) process.exitCode = 1;
  }
}

await reportFailure('slow', async () => {
  const flags = readFlags(process.argv.slice(2), ['only', 'games']);
  const games = numberFlags(flags)('games', 100_000, 1000, 1_000_000);
  for (const part of flags.only ? [oneOf('--only', flags.only, PARTS)] : PARTS)
    await (part === 'data' ? measureData() : measureServer(part, games));
});
