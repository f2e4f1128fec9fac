import { type GameEvent, playerMessage, snapshot } from '../../protocol/game.ts';
import { gamePage, pageQuery } from '../../protocol/players.ts';
import type { Services } from '../app/services.ts';
import { isAmong, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, answers, idParameter } from '../platform/http/api.ts';
import { Batches, READ_PACE } from '../platform/jobs/batches.ts';
import { Allowance, LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { findSessions, tokenHashOf } from '../players/sessions.ts';
import { liveGames } from './lists.ts';

interface Arrival {
  readonly gameId: string;
  readonly tokenHash: string;
}

const selectSeats = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('games')
    .select(['id', 'x_id', 'o_id', 'ended_at'])
    .where(isAmong(db, 'id', ids)),
);

/** After a restart thousands arrive at once, and share these two queries. */
async function identify({ urgent: db, now }: Store, arrivals: readonly Arrival[]) {
  const sessions = await findSessions(
    db,
    arrivals.map(({ tokenHash }) => tokenHash),
    now(),
  );
  const ids = arrivals.map(({ gameId }) => gameId);
  const games = (await selectSeats(db, { ids })).rows;
  return arrivals.map(({ gameId, tokenHash }) => {
    const game = games.find(({ id }) => id === gameId);
    const session = sessions.get(tokenHash);
    const isPlaying = game?.ended_at === null && [game.x_id, game.o_id].includes(session?.playerId ?? '');
    return game && { session, isPlaying };
  });
}

export function gameRoutes(api: Api, { store, leases, rooms, sockets }: Services): void {
  // A player whom we cannot let back in must not lose for being away.
  const admissions = new Batches(
    (arrivals: Arrival[]) =>
      identify(store, arrivals).catch((error) => {
        leases.giveUp(error);
        throw error;
      }),
    READ_PACE,
  );
  const reconnections = new Allowance(LIMITS.reconnectionsPerPlayer);

  api.get(
    '/api/games',
    { schema: { summary: 'Live games to watch, newest first', querystring: pageQuery, response: answers(gamePage) } },
    (request) => liveGames(store, request.query.before),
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
      // A neighbour's flood must not cost a player their game.
      config: { letsPlayersThrough: true },
      schema: { params: idParameter, hide: true },
      async preHandler(request, reply) {
        const tokenHash = tokenHashOf(request);
        if (request.isOverAddressLimit && !tokenHash) throw new Refused('too-fast');
        const found = await admissions.add({ gameId: request.params.id, tokenHash });
        if (request.isOverAddressLimit && !(found?.isPlaying && reconnections.take(found.session?.playerId)))
          throw new Refused('too-fast');
        if (!found) throw new Refused('not-found', 'There is no such game.');
        sockets.admit(reply, found.session, found.isPlaying);
      },
    },
    (socket, request) => {
      const { id } = request.params;
      const client = sockets.open<GameEvent>(socket, request);
      if (!client) return;
      rooms.join(id, client);
      client.onMessage(playerMessage, (message) => rooms.receive(id, client, message));
    },
  );
}
