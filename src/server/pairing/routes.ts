// Challenges, and the lobby's socket.

import * as z from 'zod';
import { challenge, type LobbyEvent, lobbyMessage, newChallenge } from '../../protocol/lobby.ts';
import type { Services } from '../app/services.ts';
import { type Api, answers, done, idParameter as params } from '../platform/http/api.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { findVisitor, needVisitor } from '../players/sessions.ts';
import { acceptChallenge, loadChallenge, makeChallenge, openChallenges } from './challenges.ts';

export function pairingRoutes(api: Api, services: Services): void {
  const { store, db, lobby, sockets, capacity } = services;

  api.post(
    '/api/challenges',
    {
      schema: {
        summary: 'Make a challenge, open for a day',
        body: newChallenge,
        response: answers(z.object({ id: z.string() })),
      },
    },
    async (request) => {
      const { player } = await needVisitor(store, request);
      capacity.needRoom();
      return { id: await makeChallenge(store, player, request.body) };
    },
  );

  api.get(
    '/api/challenges',
    {
      schema: {
        summary: "This session's open challenges",
        response: answers(z.object({ challenges: z.array(challenge) })),
      },
    },
    async (request) => ({ challenges: await openChallenges(store, (await needVisitor(store, request)).player) }),
  );

  api.get(
    '/api/challenges/:id',
    { schema: { summary: 'Look at a challenge. This accepts nothing', params, response: answers(challenge) } },
    (request) => loadChallenge(store, request.params.id),
  );

  api.post(
    '/api/challenges/:id/accept',
    { schema: { summary: 'Accept a challenge', params, response: answers(z.object({ gameId: z.string() })) } },
    async (request) => {
      const { player } = await needVisitor(store, request);
      return { gameId: await acceptChallenge(services, request.params.id, player) };
    },
  );

  api.post(
    '/api/challenges/:id/cancel',
    { schema: { summary: "Withdraw one's own open challenge", params, response: answers(done) } },
    async (request) => {
      const { playerId } = await needVisitor(store, request);
      const own = db.deleteFrom('challenges').where('id', '=', request.params.id).where('sender_id', '=', playerId);
      await own
        .where('game_id', 'is', null)
        .returning('id')
        .executeTakeFirstOrThrow(() => new Refused('not-found', 'You have no such open challenge.'));
      return {};
    },
  );

  api.get(
    '/api/lobby/socket',
    {
      websocket: true,
      schema: { hide: true },
      preHandler: async (request, reply) => sockets.admit(reply, await findVisitor(store, request)),
    },
    (socket, request) => {
      const client = sockets.open<LobbyEvent>(socket, request);
      if (!client) return;
      lobby.join(client);
      client.onMessage(lobbyMessage, (message) => lobby.receive(client, message));
    },
  );
}
