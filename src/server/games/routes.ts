import type { FastifyRequest } from 'fastify';
import { type GameEvent, move, type PlayerMessage, playerMessage, snapshot } from '../../protocol/game.ts';
import { gamePage, pageQuery } from '../../protocol/players.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, idParameter, responses } from '../platform/http/api.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import { Batcher, READ_BATCHING } from '../platform/jobs/batcher.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { RateLimiter } from '../platform/limits/rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { findLiveSessions, requireSession, tokenHashOf } from '../players/sessions.ts';
import { liveGames } from './lists.ts';
import type { Rooms } from './rooms.ts';

/** Everyone who comes to the lobby asks for the same list. Requests that come close together wait, and share a read. */
const LIST_BATCHING = { minGapMs: 100, maxGapMs: 100, maxItems: 1000 };

interface SocketRequest {
  readonly gameId: string;
  readonly tokenHash: string;
}

const selectPlayerIds = prepared((db, { ids }: { ids: readonly string[] }) =>
  db
    .selectFrom('games')
    .select(['id', 'x_id', 'o_id', 'ended_at', 'days'])
    .where(isAnyOf(db, 'id', ids)),
);

/** After a restart thousands arrive at once, and share these two queries. */
async function identify({ priorityDb: db, now }: Store, requests: readonly SocketRequest[]) {
  const sessions = await findLiveSessions(
    db,
    requests.map(({ tokenHash }) => tokenHash),
    now(),
  );
  const ids = requests.map(({ gameId }) => gameId);
  const games = (await selectPlayerIds(db, { ids })).rows;
  return requests.map(({ gameId, tokenHash }) => {
    const game = games.find(({ id }) => id === gameId);
    const session = sessions.get(tokenHash);
    const isPlaying =
      game?.ended_at === null && game.days === null && [game.x_id, game.o_id].includes(session?.playerId ?? '');
    return game && { session, isPlaying };
  });
}

interface Dependencies {
  readonly store: Store;
  readonly leases: Leases;
  readonly rooms: Rooms;
  readonly sockets: Sockets;
}

export function gameRoutes(api: Api, { store, leases, rooms, sockets }: Dependencies): void {
  // A player whom we cannot let back in must not lose for being away.
  const admissions = new Batcher(
    (requests: SocketRequest[]) =>
      identify(store, requests).catch((error) => {
        leases.abandon(error);
        throw error;
      }),
    READ_BATCHING,
    store.machineTime,
  );
  const firstPages = new Batcher(
    async (requests: undefined[]) => Array(requests.length).fill(await liveGames(store, undefined)),
    LIST_BATCHING,
    store.machineTime,
  );
  const reconnections = new RateLimiter(LIMITS.reconnectionsPerPlayer, store.machineTime.monotonic);
  const messages = new RateLimiter(LIMITS.messagesPerPlayer, store.machineTime.monotonic);

  async function act(request: FastifyRequest<{ Params: { id: string } }>, message: PlayerMessage) {
    const { playerId } = await requireSession(store, request);
    if (!messages.take(playerId)) throw new Refused('too-fast');
    return rooms.actFor(request.params.id, playerId, message);
  }

  api.get(
    '/api/games',
    { schema: { summary: 'Live games to watch, newest first', querystring: pageQuery, response: responses(gamePage) } },
    ({ query: { before } }) => (before ? liveGames(store, before) : firstPages.add(undefined)),
  );

  api.get(
    '/api/games/:id',
    { schema: { summary: "A game's snapshot", params: idParameter, response: responses(snapshot) } },
    (request) => rooms.snapshot(request.params.id),
  );

  api.post(
    '/api/games/:id/moves',
    {
      schema: {
        summary: 'Play a move. Sent twice, it is played once',
        params: idParameter,
        body: move,
        response: responses(snapshot),
      },
    },
    (request) => act(request, { type: 'move', ...request.body }),
  );

  api.post(
    '/api/games/:id/messages',
    {
      schema: {
        summary: "Send any message of a game's socket",
        params: idParameter,
        body: playerMessage,
        response: responses(snapshot),
      },
    },
    (request) => act(request, request.body),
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
