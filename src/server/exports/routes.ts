import compress from '@fastify/compress';
import * as z from 'zod';
import { exportedGame, dateFilter as querystring } from '../../protocol/exports.ts';
import { refusal } from '../../protocol/game.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, idParameter } from '../platform/http/api.ts';
import { findSession } from '../players/sessions.ts';
import { nameParameter, requirePlayer } from '../profiles/routes.ts';
import type { TournamentCache } from '../tournaments/cache.ts';
import { assertMaySee } from '../tournaments/entrants.ts';
import { FORMATS } from './formats.ts';
import { gamesOfPlayer, gamesOfTournament } from './sources.ts';
import { ExportStreams } from './streams.ts';

const BODIES = { ndjson: exportedGame.describe('One on each line'), sgf: z.string().describe('An SGF collection') };

export async function exportRoutes(
  api: Api,
  { store, tournaments }: { store: Store; tournaments: TournamentCache },
  limitAddresses: boolean,
): Promise<void> {
  await api.register(compress, { encodings: ['gzip'], globalDecompression: false, customTypes: /x-ndjson|x-go-sgf/ });
  const streams = new ExportStreams(store.machineTime, limitAddresses);

  for (const format of ['ndjson', 'sgf'] as const) {
    const response = { 200: { content: { [FORMATS[format].type]: { schema: BODIES[format] } } }, '4xx': refusal };

    api.get(
      `/api/players/:name/games.${format}`,
      {
        schema: {
          summary: "All of a player's finished games, newest first, but for those of a private class",
          params: nameParameter,
          querystring,
          response,
        },
      },
      async (request, reply) => {
        const { player } = await requirePlayer(store, request);
        return streams.send(reply, format, gamesOfPlayer(store, player.id, request.query));
      },
    );

    api.get(
      `/api/tournaments/:id/games.${format}`,
      {
        schema: {
          summary: "A tournament's finished games, in the order of pairing",
          params: idParameter,
          querystring,
          response,
        },
      },
      async (request, reply) => {
        const stored = await tournaments.load(request.params.id);
        await assertMaySee(store.db, stored.row, (await findSession(store, request))?.player);
        return streams.send(reply, format, gamesOfTournament(store, stored, request.query));
      },
    );
  }
}
