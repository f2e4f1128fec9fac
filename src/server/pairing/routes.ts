// Challenges, and the lobby's socket.

import * as z from 'zod';
import { challenge, challengeList, newChallenge } from '../../protocol/challenges.ts';
import { chooseLanguage } from '../../protocol/languages.ts';
import { type LobbyEvent, lobbyMessage } from '../../protocol/lobby.ts';
import type { Capacity } from '../games/capacity.ts';
import type { GameStarter } from '../games/starter.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, emptyBody, idParameter as params, responses } from '../platform/http/api.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { findBareSession, requireSession } from '../players/sessions.ts';
import { listedChallenges, loadChallenge, openChallenges } from './challenge-rows.ts';
import { acceptChallenge, cancelChallenge, declineChallenge, makeChallenge } from './challenges.ts';
import type { Lobby } from './lobby.ts';

interface Dependencies {
  readonly store: Store;
  readonly sockets: Sockets;
  readonly capacity: Capacity;
  readonly starter: GameStarter;
  readonly lobby: Lobby;
}

export function pairingRoutes(api: Api, { store, sockets, capacity, starter, lobby }: Dependencies): void {
  api.post(
    '/api/challenges',
    {
      schema: {
        summary: 'Make a challenge, open for a day, or for 30 if it is for a slow game',
        body: newChallenge,
        response: responses(z.object({ id: z.string() })),
      },
    },
    async (request) => {
      const { player } = await requireSession(store, request);
      const { body, headers } = request;
      if (!body.daysPerMove) capacity.assertNotFull();
      const language = body.language ?? chooseLanguage(headers['accept-language']?.split(',') ?? []);
      return { id: await makeChallenge(store, player, { ...body, language }) };
    },
  );

  api.get(
    '/api/challenges',
    {
      schema: {
        summary: "This session's open challenges",
        response: responses(challengeList),
      },
    },
    async (request) => {
      const session = await findBareSession(store, request);
      if (!session) throw new Refused('signed-out');
      return { challenges: await openChallenges(store, session.playerId) };
    },
  );

  api.get(
    '/api/challenges/:id',
    { schema: { summary: 'Look at a challenge. This accepts nothing', params, response: responses(challenge) } },
    async (request) => loadChallenge(store, request.params.id, (await findBareSession(store, request))?.playerId),
  );

  api.get(
    '/api/lobby/challenges',
    { schema: { summary: 'Open slow games that anyone may take, newest first', response: responses(challengeList) } },
    async (request) => ({
      challenges: await listedChallenges(store, (await findBareSession(store, request))?.playerId),
    }),
  );

  api.post(
    '/api/challenges/:id/accept',
    { schema: { summary: 'Accept a challenge', params, response: responses(z.object({ gameId: z.string() })) } },
    async (request) => {
      const { player } = await requireSession(store, request);
      return { gameId: await acceptChallenge(store, starter, request.params.id, player) };
    },
  );

  api.post(
    '/api/challenges/:id/decline',
    { schema: { summary: 'Decline a challenge that was sent to this player', params, response: responses(emptyBody) } },
    async (request) => {
      const { playerId } = await requireSession(store, request);
      await declineChallenge(store, request.params.id, playerId);
      return {};
    },
  );

  api.post(
    '/api/challenges/:id/cancel',
    { schema: { summary: "Withdraw one's own open challenge", params, response: responses(emptyBody) } },
    async (request) => {
      const { playerId } = await requireSession(store, request);
      await cancelChallenge(store, request.params.id, playerId);
      return {};
    },
  );

  api.get(
    '/api/lobby/socket',
    {
      websocket: true,
      schema: { hide: true },
      preHandler: async (request, reply) => sockets.admit(reply, await findBareSession(store, request)),
    },
    (socket, request) => {
      const client = sockets.open<LobbyEvent>(socket, request);
      if (!client) return;
      lobby.join(client);
      client.onMessage(lobbyMessage, (message) => lobby.receive(client, message));
    },
  );
}
