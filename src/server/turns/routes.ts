import compress from '@fastify/compress';
import { knownVersions, turnList, turnUpdate } from '../../protocol/turns.ts';
import { type Api, emptyBody, idParameter, responses } from '../platform/http/api.ts';
import { renewSession, requireSession } from '../players/sessions.ts';
import { type Site, slowGamesOf, turnsIn, turnUpdateFor } from './turns.ts';

export async function turnRoutes(site: Site, api: Api): Promise<void> {
  const { store } = site;
  // Fifty snapshots are much alike, and the player pays for each byte.
  await api.register(compress, { encodings: ['gzip'], globalDecompression: false });

  api.get(
    '/api/me/turns',
    { schema: { summary: 'Slow games in play, the most urgent first', response: responses(turnList) } },
    async (request, reply) => {
      const session = await requireSession(store, request);
      await renewSession(store, session, reply);
      return { games: turnsIn(site, await slowGamesOf(site, session.playerId), session.playerId) };
    },
  );

  api.post(
    '/api/me/turns',
    {
      schema: {
        summary: 'As its GET, with the games that have changed, and with challenges',
        body: knownVersions,
        response: responses(turnUpdate),
      },
    },
    async (request, reply) => {
      const session = await requireSession(store, request);
      await renewSession(store, session, reply);
      return turnUpdateFor(site, session.playerId, request.body.known);
    },
  );

  api.post(
    '/api/games/:id/seen',
    {
      schema: {
        summary: 'Take a finished slow game off `unseen`',
        params: idParameter,
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const { playerId } = await requireSession(store, request);
      const own = store.db.deleteFrom('unseen_games').where('player_id', '=', playerId);
      await own.where('game_id', '=', request.params.id).execute();
      return {};
    },
  );
}
