import * as z from 'zod';
import { type BotEvent, botList, botMessage } from '../../protocol/bots.ts';
import { refusal } from '../../protocol/game.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, responses } from '../platform/http/api.ts';
import type { Sockets } from '../platform/http/sockets.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { findBareSession, requireSession } from '../players/sessions.ts';
import type { BotConnections } from './connections.ts';
import { listBots } from './online-bots.ts';

interface Dependencies {
  readonly store: Store;
  readonly sockets: Sockets;
  readonly bots: BotConnections;
}

export function botRoutes(api: Api, { store, sockets, bots }: Dependencies): void {
  api.get(
    '/api/lobby/bots',
    {
      schema: { summary: 'The bots that are online, each with the game that it offers', response: responses(botList) },
    },
    async (request) => ({ bots: await listBots(store, (await findBareSession(store, request))?.playerId) }),
  );

  api.get(
    '/api/bot/socket',
    {
      websocket: true,
      schema: {
        summary: 'A WebSocket that tells a bot of its challenges and live games, and lists it in the lobby',
        description:
          'It sends `{type: "bot", challenges, playing}` whenever either changes, and takes `{type: "offer", clock, rule, opening, busy}`.',
        response: { 101: z.null().describe('The socket is open'), '4xx': refusal },
      },
      async preHandler(request, reply) {
        const session = await requireSession(store, request);
        if (!session.player.is_bot) throw new Refused('bots-only');
        sockets.admit(reply, session);
      },
    },
    (socket, request) => {
      const client = sockets.open<BotEvent>(socket, request);
      if (client?.session) client.onMessage(botMessage, bots.add(client, client.session.playerId));
    },
  );
}
