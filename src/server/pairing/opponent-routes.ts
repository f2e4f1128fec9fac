import * as z from 'zod';
import { playerId } from '../../protocol/challenges.ts';
import { person } from '../../protocol/game.ts';
import { recentOpponent } from '../../protocol/players.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, emptyBody, responses } from '../platform/http/api.ts';
import { requireSession } from '../players/sessions.ts';
import { block, blockedPlayers, findPlayers, recentOpponents, unblock } from './opponents.ts';

export function opponentRoutes(api: Api, store: Store): void {
  api.get(
    '/api/players',
    {
      schema: {
        summary: 'Up to ten accounts whose names begin with `name`',
        querystring: z.object({ name: z.string() }),
        response: responses(z.object({ players: z.array(person) })),
      },
    },
    async (request) => ({ players: await findPlayers(store, request.query.name) }),
  );

  api.get(
    '/api/me/opponents',
    {
      schema: {
        summary: 'Recent opponents, the latest first, and those whom the player has blocked',
        response: responses(z.object({ recent: z.array(recentOpponent), blocked: z.array(person) })),
      },
    },
    async (request) => {
      const { player } = await requireSession(store, request);
      return { recent: await recentOpponents(store, player.id), blocked: await blockedPlayers(store, player.id) };
    },
  );

  api.post(
    '/api/me/blocks',
    {
      schema: {
        summary: 'Block a player, or unblock them',
        body: z.object({ playerId, blocked: z.boolean() }),
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const { player } = await requireSession(store, request);
      await (request.body.blocked ? block : unblock)(store, player.id, request.body.playerId);
      return {};
    },
  );
}
