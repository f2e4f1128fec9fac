// Whether a long past slows the site: the same requests, and a start, with all the games and with a tenth of them.

import { numberFlags, oneOf, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import type { Leaderboard } from '../src/protocol/players.ts';
import type { Storage } from '../src/server/platform/database/open.ts';
import { requestJson } from '../tools/site/client.ts';
import { DATABASES, type DatabaseKind, withStorage } from '../tools/site/storage.ts';
import { compareRequests, compareStarts } from './history/compare.ts';
import { seedHistory } from './history/seed.ts';

const MAX_RATIO = 2;
/** Low on every board, which is the place that takes longest to count. */
const VIEWER = { id: 'p0', token: 'viewer' };
const COOKIE = `senk=${VIEWER.token}`;

const PATHS: Record<string, (round: number) => string> = {
  'Leaderboard by rating, with a place near the bottom': () => '/api/leaderboards/rating',
  'Leaderboard by best result, likewise': () => '/api/leaderboards/best',
  'Leaderboard by points, likewise': () => '/api/leaderboards/points',
  'A profile, another each time': (round) => `/api/players/p${1 + round}`,
  'Its games': (round) => `/api/players/p${1 + round}/games`,
  'The profile of a player with 2% of all games': () => '/api/players/p0',
  'Their games': () => '/api/players/p0/games',
};

async function compare(storages: readonly Storage[]): Promise<void> {
  const servers = await compareStarts(storages, MAX_RATIO);
  for (const { port } of servers) {
    const { top, own } = await requestJson<Leaderboard>(port, '/api/leaderboards/rating', COOKIE);
    if (top.length < 50 || !own) throw new Error('the leaderboard is not full, so its time would say nothing');
  }
  for (const [label, pathFor] of Object.entries(PATHS))
    await compareRequests(label, servers, MAX_RATIO, (port, round) => requestJson(port, pathFor(round), COOKIE));
  await Promise.all(servers.map((server) => server.stop('SIGTERM')));
}

function run(kind: DatabaseKind, games: number): Promise<void> {
  console.log(
    `${kind}: median times with ${games / 10} games and with ${games}, and a tenth as many accounts (target: a ratio of ${MAX_RATIO})`,
  );
  return withStorage(kind, (small) =>
    withStorage(kind, async (large) => {
      await seedHistory(small, games / 10, games / 100, VIEWER);
      await seedHistory(large, games, games / 10, VIEWER);
      await compare([small, large]);
    }),
  );
}

await reportFailure('history', async () => {
  const flags = readFlags(process.argv.slice(2), ['only', 'games']);
  const games = 100 * Math.round(numberFlags(flags)('games', 1_000_000, 20_000, 10_000_000) / 100);
  for (const kind of flags.only ? [oneOf('--only', flags.only, DATABASES)] : DATABASES) await run(kind, games);
});
