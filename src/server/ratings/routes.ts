// Profiles and leaderboards.

import { sql } from 'kysely';
import * as z from 'zod';
import { boardName, gamePage, leaderboard, profile } from '../../protocol/players.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { describePlayer, findAccount, gamesOf } from '../accounts/players.ts';
import { findVisitor, needVisitor } from '../accounts/sessions.ts';
import type { Database } from '../database/tables.ts';
import { summariesOf } from '../games/snapshot.ts';
import { decodeState } from '../games/store.ts';
import { type Api, answers } from '../http/api.ts';
import { Refused } from '../http/refused.ts';
import type { Services } from '../services.ts';
import { readLeaderboard } from './leaderboards.ts';

const PAGE = 20;
const CHARTED_GAMES = 100;

async function resultsAs(db: Database, playerId: string, side: Side) {
  const counts = await db
    .selectFrom('games')
    .select(['result', sql<number>`count(*)`.as('count')])
    .where(`${side}_id`, '=', playerId)
    .groupBy('result')
    .execute();
  const count = (wanted: string) => counts.find(({ result }) => result === wanted)?.count ?? 0;
  return { won: count(side), drawn: count('draw'), lost: count(opponent(side)) };
}

async function ratingHistory(db: Database, playerId: string): Promise<number[]> {
  const games = await gamesOf(db, playerId)
    .select(['x_id', 'state'])
    .where('rated', '=', 1)
    .where('result', '!=', 'aborted')
    .orderBy('ended_at', 'desc')
    .limit(CHARTED_GAMES)
    .execute();
  const changes = games
    .reverse()
    .flatMap(({ x_id, state }) => decodeState(state).ratings?.[x_id === playerId ? 'x' : 'o'] ?? []);
  return changes.flatMap(({ before, after }, index) => (index === 0 ? [before, after] : [after]));
}

/** A page begins after a game, so that games which end meanwhile shift nothing. */
async function pageOfGames(db: Database, playerId: string, before: string | undefined) {
  let query = gamesOf(db, playerId).selectAll().where('result', '!=', 'aborted');
  if (before)
    query = query.where(sql<boolean>`(created_at, id) < (select created_at, id from games where id = ${before})`);
  const rows = await query
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(PAGE + 1)
    .execute();
  return {
    games: await summariesOf(db, rows.slice(0, PAGE)),
    next: (rows.length > PAGE && rows[PAGE - 1]?.id) || null,
  };
}

export function standingRoutes(api: Api, { db }: Services): void {
  const params = z.object({ name: z.string() });
  const querystring = z.object({
    before: z
      .string()
      .regex(/^\w{1,64}$/)
      .optional(),
  });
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
        ...(await describePlayer(db, player)),
        joinedAt: player.created_at,
        results: { x: await resultsAs(db, player.id, 'x'), o: await resultsAs(db, player.id, 'o') },
        ratings: await ratingHistory(db, player.id),
      };
    },
  );

  api.get(
    '/api/players/:name/games',
    {
      schema: { summary: "A player's finished games, newest first", params, querystring, response: answers(gamePage) },
    },
    async (request) => pageOfGames(db, (await needPlayer(request.params.name)).id, request.query.before),
  );

  api.get(
    '/api/me/games',
    { schema: { summary: "This session's finished games, a guest's too", querystring, response: answers(gamePage) } },
    async (request) => pageOfGames(db, (await needVisitor(db, request)).playerId, request.query.before),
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
    async (request) =>
      readLeaderboard(db, request.params.board, (await findVisitor(db, request))?.playerId ?? '', Date.now()),
  );
}
