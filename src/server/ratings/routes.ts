import * as z from 'zod';
import { boardName, leaderboard } from '../../protocol/players.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, responses } from '../platform/http/api.ts';
import { findSession } from '../players/sessions.ts';
import { readLeaderboard } from './leaderboards.ts';

export function leaderboardRoutes(api: Api, store: Store): void {
  api.get(
    '/api/leaderboards/:board',
    {
      schema: {
        summary: "The first 50, and this session's own place",
        params: z.object({ board: boardName }),
        response: responses(leaderboard),
      },
    },
    async (request) => readLeaderboard(store, request.params.board, (await findSession(store, request))?.player),
  );
}
