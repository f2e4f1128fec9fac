import * as z from 'zod';
import { type GameNews, playerMessage, snapshot } from '../../protocol/game.ts';
import { gameSummary } from '../../protocol/players.ts';
import { findVisitor } from '../accounts/sessions.ts';
import { type Api, answers, idParameter } from '../http/api.ts';
import { Refused } from '../http/refused.ts';
import type { Services } from '../services.ts';
import { summariesOf } from './snapshot.ts';

const LISTED = 20;

export function gameRoutes(api: Api, { db, rooms, sockets }: Services): void {
  api.get(
    '/api/games',
    {
      schema: {
        summary: 'Live games to watch, newest first',
        response: answers(z.object({ games: z.array(gameSummary) })),
      },
    },
    async () => {
      const rows = await db
        .selectFrom('games')
        .selectAll()
        .where('deadline', 'is not', null)
        .orderBy('created_at', 'desc')
        .limit(2 * LISTED)
        .execute();
      return { games: (await summariesOf(db, rows)).filter(({ plies }) => plies > 0).slice(0, LISTED) };
    },
  );

  api.get(
    '/api/games/:id',
    { schema: { summary: "A game's snapshot", params: idParameter, response: answers(snapshot) } },
    (request) => rooms.snapshot(request.params.id),
  );

  api.get(
    '/api/games/:id/socket',
    {
      websocket: true,
      schema: { params: idParameter, hide: true },
      async preHandler(request) {
        const game = await db.selectFrom('games').select('id').where('id', '=', request.params.id).executeTakeFirst();
        if (!game) throw new Refused('not-found', 'There is no such game.');
        sockets.admit(request, await findVisitor(db, request));
      },
    },
    (socket, request) => {
      const { id } = request.params;
      const client = sockets.open<GameNews>(socket, request);
      if (!client) return;
      rooms.join(id, client);
      client.onMessage(playerMessage, async (message) =>
        (await rooms.receive(id, client, message)) ? 'free' : undefined,
      );
    },
  );
}
