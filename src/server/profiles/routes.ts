// Profiles and leaderboards.

import { sql } from 'kysely';
import * as z from 'zod';
import { boardName, gamePage, leaderboard, profile, pageQuery as querystring } from '../../protocol/players.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import type { Services } from '../app/services.ts';
import { finishedGames } from '../games/lists.ts';
import { stateOf } from '../games/state.ts';
import { type Database, dateOf, type Player } from '../platform/database/tables.ts';
import { type Api, answers } from '../platform/http/api.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { describePlayer, findAccount } from '../players/players.ts';
import { findVisitor, needVisitor } from '../players/sessions.ts';
import { readLeaderboard } from '../ratings/leaderboards.ts';

const CHARTED_GAMES = 100;

const resultsAs = (player: Player, side: Side) => ({
  won: player[`${side}_won`],
  drawn: player[`${side}_drawn`],
  lost: player[`${side}_lost`],
});

/** A side at a time, each along its own index, so that a long history costs no more than a short one. */
async function ratingHistory(db: Database, playerId: string): Promise<number[]> {
  const games = [];
  for (const side of SIDES) {
    const rows = await db
      .selectFrom('games')
      .select(['id', 'ended_at', 'state'])
      .where(`${side}_id`, '=', playerId)
      // Spelled out and not bound, so that the partial index applies.
      .where(sql<boolean>`rated = 1 and result != 'aborted'`)
      .orderBy('ended_at', 'desc')
      .limit(CHARTED_GAMES)
      .execute();
    games.push(...rows.map((row) => ({ side, at: row.ended_at ?? 0, row })));
  }
  return games
    .sort((a, b) => a.at - b.at)
    .slice(-CHARTED_GAMES)
    .flatMap(({ side, row }) => stateOf(row)?.ratings?.[side] ?? [])
    .flatMap(({ before, after }, index) => (index === 0 ? [before, after] : [after]));
}

export function standingRoutes(api: Api, { db, store }: Services): void {
  const params = z.object({ name: z.string() });
  const needPlayer = async (name: string) => {
    const player = await findAccount(db, name);
    if (!player) throw new Refused('not-found', 'No player has that name.');
    return player;
  };

  api.get(
    '/api/players/:name',
    { schema: { summary: 'A profile', params, response: answers(profile) } },
    async (request) => {
      const player = await needPlayer(request.params.name);
      return {
        ...(await describePlayer(store, player)),
        joinedAt: dateOf(player),
        results: { x: resultsAs(player, 'x'), o: resultsAs(player, 'o') },
        ratings: await ratingHistory(db, player.id),
      };
    },
  );

  api.get(
    '/api/players/:name/games',
    {
      schema: { summary: "A player's finished games, newest first", params, querystring, response: answers(gamePage) },
    },
    async (request) => finishedGames(store, (await needPlayer(request.params.name)).id, request.query.before),
  );

  api.get(
    '/api/me/games',
    { schema: { summary: "This session's finished games, a guest's too", querystring, response: answers(gamePage) } },
    async (request) => finishedGames(store, (await needVisitor(store, request)).playerId, request.query.before),
  );

  api.get(
    '/api/leaderboards/:board',
    {
      schema: {
        summary: "The first 50, and this session's own place",
        params: z.object({ board: boardName }),
        response: answers(leaderboard),
      },
    },
    async (request) => readLeaderboard(db, request.params.board, (await findVisitor(store, request))?.player),
  );
}
