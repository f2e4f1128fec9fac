// Looking at tournaments: the lists, the results and their CSV, and the sockets.

import compress from '@fastify/compress';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { withBotLabel } from '../../protocol/bot-label.ts';
import { type TournamentEvent, tournament, tournamentList } from '../../protocol/tournaments.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, idParameter as params, responses } from '../platform/http/api.ts';
import { sendCsv } from '../platform/http/downloads.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { findSession, requireSession } from '../players/sessions.ts';
import { wordsIn } from '../players/words.ts';
import { memoised, type TournamentCache } from './cache.ts';
import { assertMaySee } from './entrants.ts';
import type { Followers } from './followers.ts';
import { listedTournaments, ownTournaments } from './lists.ts';
import type { TournamentRow } from './rows.ts';
import { type TournamentRunner, unstartedIn } from './runner.ts';
import { resultsOf, standingRowsOf, summaryOf } from './views.ts';

interface Dependencies {
  readonly store: Store;
  readonly leases: Leases;
  readonly sockets: Sockets;
  readonly tournaments: TournamentCache;
  readonly runner: TournamentRunner;
  readonly followers: Followers;
}

const SOCKETS = { phone: '/api/tournaments/:id/socket', projector: '/api/tournaments/:id/boards/socket' } as const;

export async function tournamentReadRoutes(site: Dependencies, api: Api): Promise<void> {
  const { store, leases, sockets, tournaments, runner, followers } = site;
  await api.register(compress, { encodings: ['gzip'], globalDecompression: false });
  const listOf = (rows: readonly TournamentRow[]) => ({ tournaments: rows.map((row) => summaryOf(row, leases.view)) });
  /** An arena has thousands of pairings, and many may ask for them. */
  const jsonOf = memoised((stored) => JSON.stringify({ ...summaryOf(stored.row, leases.view), ...resultsOf(stored) }));

  async function load(request: FastifyRequest<{ Params: { id: string } }>) {
    const stored = await tournaments.load(request.params.id);
    const session = await findSession(store, request);
    await assertMaySee(store.db, stored.row, session?.player);
    return { stored, session };
  }

  api.get(
    '/api/tournaments',
    {
      schema: {
        summary: 'Listed tournaments that are not finished, newest first',
        response: responses(tournamentList),
      },
    },
    async () => listOf(await listedTournaments(store.db)),
  );

  api.get(
    '/api/me/tournaments',
    {
      schema: {
        summary: 'Those that the player has organised or entered, newest first',
        response: responses(tournamentList),
      },
    },
    async (request) => listOf(await ownTournaments(store.db, (await requireSession(store, request)).playerId)),
  );

  api.get(
    '/api/tournaments/:id',
    {
      schema: { summary: 'A tournament, with all its standings and pairings', params, response: responses(tournament) },
    },
    async (request, reply) => {
      let { stored } = await load(request);
      // A round is shown whole.
      if (unstartedIn(stored).length > 0)
        stored = await runner.advance(stored.row.id).then(() => tournaments.load(stored.row.id));
      const response: FastifyReply = reply;
      return response.type('application/json; charset=utf-8').send(jsonOf(stored));
    },
  );

  api.get(
    '/api/tournaments/:id/standings.csv',
    { schema: { summary: 'The standings, for a spreadsheet', params } },
    async (request, reply) => {
      const columns = ['place', 'name', 'score', 'buchholz', 'sonnebornBerger'] as const;
      const rows = standingRowsOf((await load(request)).stored).map((row) =>
        columns.map((column) => (column === 'name' ? withBotLabel(row) || wordsIn('en').deleted : row[column])),
      );
      return sendCsv(reply, 'senk-standings.csv', [columns, ...rows]);
    },
  );

  for (const screen of ['phone', 'projector'] as const) {
    api.get(
      SOCKETS[screen],
      {
        websocket: true,
        schema: { params, hide: true },
        preHandler: async (request, reply) => sockets.admit(reply, (await load(request)).session),
      },
      (socket, request) => {
        const client = sockets.open<TournamentEvent>(socket, request);
        if (!client) return;
        followers.add(request.params.id, client, screen);
        client.onMessage(z.never('only `ping` may be sent here'), async () => {});
      },
    );
  }
}
