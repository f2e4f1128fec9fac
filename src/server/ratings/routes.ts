// Profiles and leaderboards.

import { sql } from 'kysely';
import * as z from 'zod';
import { boardName, gamePage, leaderboard, profile } from '../../protocol/players.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { describePlayer, findAccount } from '../accounts/players.ts';
import { findVisitor, needVisitor } from '../accounts/sessions.ts';
import type { Database, Player } from '../database/tables.ts';
import { decodeState } from '../games/state.ts';
import { summariesOf } from '../games/summaries.ts';
import { type Api, answers } from '../http/api.ts';
import { Refused } from '../http/refused.ts';
import type { Services } from '../services.ts';
import { readLeaderboard } from './leaderboards.ts';

const PAGE = 20;
const CHARTED_GAMES = 100;

const resultsAs = (player: Player, side: Side) => ({
  won: player[`${side}_won`],
  drawn: player[`${side}_drawn`],
  lost: player[`${side}_lost`],
});

// Both lists are read a side at a time, each along its own index, so that a long history costs no more than a short one.

async function ratingHistory(db: Database, playerId: string): Promise<number[]> {
  const games = [];
  for (const side of SIDES) {
    const rows = await db
      .selectFrom('games')
      .select(['ended_at', 'state'])
      .where(`${side}_id`, '=', playerId)
      // Spelled out and not bound, so that the partial index applies.
      .where(sql<boolean>`rated = 1 and result != 'aborted'`)
      .orderBy('ended_at', 'desc')
      .limit(CHARTED_GAMES)
      .execute();
    games.push(...rows.map(({ ended_at, state }) => ({ side, at: ended_at ?? 0, state })));
  }
  return games
    .sort((a, b) => a.at - b.at)
    .slice(-CHARTED_GAMES)
    .flatMap(({ side, state }) => decodeState(state).ratings?.[side] ?? [])
    .flatMap(({ before, after }, index) => (index === 0 ? [before, after] : [after]));
}

/** A page begins after a game, so that games which end meanwhile shift nothing. */
async function pageOfGames(db: Database, playerId: string, before: string | undefined) {
  const last = before
    ? await db.selectFrom('games').select(['id', 'created_at']).where('id', '=', before).executeTakeFirst()
    : { id: '', created_at: Number.MAX_SAFE_INTEGER };
  if (!last) return { games: [], next: null };
  const rows = [];
  for (const side of SIDES) {
    const own = db.selectFrom('games').selectAll().where(`${side}_id`, '=', playerId).where('result', '!=', 'aborted');
    const earlier = own
      .where('created_at', '<=', last.created_at)
      .where((game) => game.or([game('created_at', '<', last.created_at), game('id', '<', last.id)]));
    rows.push(
      ...(await earlier
        .orderBy('created_at', 'desc')
        .orderBy('id', 'desc')
        .limit(PAGE + 1)
        .execute()),
    );
  }
  rows.sort((a, b) => b.created_at - a.created_at || (a.id < b.id ? 1 : -1));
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
    async (request) => readLeaderboard(db, request.params.board, (await findVisitor(db, request))?.player),
  );
}
