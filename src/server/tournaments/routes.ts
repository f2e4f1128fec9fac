// What players and organisers do to tournaments.

import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { playerId } from '../../protocol/challenges.ts';
import { correction, newTournament } from '../../protocol/tournaments.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { type Api, emptyBody, idParameter as params, responses } from '../platform/http/api.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { RateLimiter } from '../platform/limits/rate-limiter.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { requireAccount, requireSession } from '../players/sessions.ts';
import { assertMaySee, join, leave } from './entrants.ts';
import { correct, createTournament, endEarly, setRemoved, start } from './organiser.ts';
import { lockTournament, noSuchTournament, type TournamentRow, updateTournament } from './rows.ts';
import type { TournamentRunner } from './runner.ts';

interface Dependencies {
  readonly store: Store;
  readonly leases: Leases;
  readonly runner: TournamentRunner;
}

type Request = FastifyRequest<{ Params: { id: string } }>;

const command = (summary: string) => ({ summary, params, response: responses(emptyBody) });

export function tournamentRoutes(api: Api, { store, leases, runner }: Dependencies): void {
  const creations = new SharedRateLimiter(store, 'tournamentsPerAccount');
  const commands = new RateLimiter(LIMITS.messagesPerPlayer, store.machineTime.monotonic);

  async function requireViewer(request: Request) {
    const { player } = await requireSession(store, request);
    if (!commands.take(player.id)) throw new Refused('too-fast');
    const found = store.db.selectFrom('tournaments').selectAll().where('id', '=', request.params.id);
    const row = await found.executeTakeFirstOrThrow(noSuchTournament);
    await assertMaySee(store.db, row, player);
    return { player, row };
  }

  async function requireOrganiser(request: Request): Promise<string> {
    const { player, row } = await requireViewer(request);
    if (row.organiser_id !== player.id) throw new Refused('not-organiser');
    return row.id;
  }

  /** It answers when all that follows from the change has been done. */
  async function organise(request: Request, change: (trx: Database, locked: TournamentRow) => Promise<unknown>) {
    const id = await requireOrganiser(request);
    await store.transact(async (trx) => change(trx, await lockTournament(trx, id, store.now())));
    await runner.advance(id);
    return {};
  }

  api.post(
    '/api/tournaments',
    {
      schema: { summary: 'Make a tournament', body: newTournament, response: responses(z.object({ id: z.string() })) },
    },
    async (request) => {
      const { player } = await requireAccount(store, request);
      if (!(await creations.take(player.id))) throw new Refused('too-fast');
      return { id: await createTournament(store, player, request.body) };
    },
  );

  api.post('/api/tournaments/:id/join', { schema: command('Enter, or come back') }, async (request) => {
    const { player, row } = await requireViewer(request);
    await join(store, row.id, player.id);
    return {};
  });

  api.post(
    '/api/tournaments/:id/leave',
    { schema: command('Be paired no more. A game in play goes on') },
    async (request) => {
      const { player, row } = await requireViewer(request);
      await store.transact((trx) => leave(trx, row.id, player.id));
      return {};
    },
  );

  api.post('/api/tournaments/:id/start', { schema: command('Start') }, (request) =>
    organise(request, (trx, row) => start(trx, row, store.now(), leases.view.downtimeMs)),
  );

  api.post(
    '/api/tournaments/:id/next',
    { schema: command('Start the next round, even if it is held') },
    async (request) => {
      await runner.startNextRound(await requireOrganiser(request));
      return {};
    },
  );

  api.post(
    '/api/tournaments/:id/hold',
    {
      schema: {
        ...command('Keep the next round from starting by itself, or let it'),
        body: z.object({ held: z.boolean() }),
      },
    },
    (request) => organise(request, (trx, row) => updateTournament(trx, row, { is_held: Number(request.body.held) })),
  );

  api.post(
    '/api/tournaments/:id/remove',
    {
      schema: {
        ...command('Remove a player, or let them join again'),
        body: z.object({ playerId, removed: z.boolean().default(true) }),
      },
    },
    (request) => organise(request, (trx, row) => setRemoved(trx, row, request.body.playerId, request.body.removed)),
  );

  api.post(
    '/api/tournaments/:id/correct',
    { schema: { ...command("Correct a pairing's result. No rating changes"), body: correction } },
    (request) => organise(request, (trx, row) => correct(trx, row, request.body.number, request.body.result)),
  );

  api.post(
    '/api/tournaments/:id/end',
    { schema: command('Pair no more games. Those in play still count') },
    (request) => organise(request, (trx, row) => endEarly(trx, row, 'organiser')),
  );
}
