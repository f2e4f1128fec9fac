// A player's profile and finished games.

import type { FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import * as z from 'zod';
import { gamePage, type Profile, profile, pageQuery as querystring } from '../../protocol/players.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { finishedGames } from '../games/lists.ts';
import { stateOf } from '../games/state.ts';
import type { Store } from '../platform/database/store.ts';
import { type Database, dateOf, type Player } from '../platform/database/tables.ts';
import { type Api, responses } from '../platform/http/api.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { blockedBy } from '../players/blocks.ts';
import { areClassmates, isInClass } from '../players/classmates.ts';
import { findAccount } from '../players/players.ts';
import { findSession, requireSession } from '../players/sessions.ts';
import { loadMe } from './me.ts';

const CHARTED_GAMES = 100;

const resultsAs = (player: Player, side: Side) => ({
  won: player[`${side}_won`],
  drawn: player[`${side}_drawn`],
  lost: player[`${side}_lost`],
});

/** A side at a time, each along its own index, so that a long history costs no more than a short one. */
async function ratingHistory(db: Database, playerId: string): Promise<Pick<Profile, 'ratings' | 'ratingDates'>> {
  const games = [];
  for (const side of SIDES) {
    const rows = await db
      .selectFrom('games')
      .select(['id', 'created_at', 'created_on', 'ended_at', 'state'])
      .where(`${side}_id`, '=', playerId)
      // Spelled out and not bound, so that the partial index applies.
      .where(sql<boolean>`rated = 1 and result != 'aborted'`)
      .where('days', 'is', null)
      .where('opening', '=', 'free')
      .orderBy('ended_at', 'desc')
      .limit(CHARTED_GAMES)
      .execute();
    games.push(...rows.map((row) => ({ side, at: row.ended_at ?? 0, row })));
  }
  const points = games
    .sort((a, b) => a.at - b.at)
    .slice(-CHARTED_GAMES)
    .flatMap(({ side, row }) => {
      const change = stateOf(row)?.ratings?.[side];
      return change ? { ...change, date: dateOf(row) } : [];
    })
    .flatMap(({ before, after, date }, index) =>
      (index === 0 ? [before, after] : [after]).map((rating) => ({ rating, date })),
    );
  return { ratings: points.map(({ rating }) => rating), ratingDates: points.map(({ date }) => date) };
}

export const nameParameter = z.object({ name: z.string() });

/** The player whom the address names, and the one who asks. Outside its class, a confined account does not exist. */
export async function requirePlayer(store: Store, request: FastifyRequest<{ Params: { name: string } }>) {
  const player = await findAccount(store.db, request.params.name);
  const viewer = (await findSession(store, request))?.player;
  const isHidden = player?.confined_to && !(await isInClass(store.db, viewer, player.confined_to));
  if (!player || isHidden) throw new Refused('not-found', 'No player has that name.');
  return { player, viewer };
}

export function profileRoutes(api: Api, store: Store): void {
  const { db } = store;
  const params = nameParameter;

  api.get(
    '/api/players/:name',
    { schema: { summary: 'A profile', params, response: responses(profile) } },
    async (request) => {
      const { player, viewer } = await requirePlayer(store, request);
      const block = viewer && (await blockedBy(db, viewer.id).where('blocked_id', '=', player.id).executeTakeFirst());
      return {
        ...(await loadMe(store, player)),
        ...(block && { isBlocked: true as const }),
        joinedAt: dateOf(player),
        results: { x: resultsAs(player, 'x'), o: resultsAs(player, 'o') },
        ...(await ratingHistory(db, player.id)),
      };
    },
  );

  api.get(
    '/api/players/:name/games',
    {
      schema: {
        summary: "A player's finished games, newest first. Those of a private class are shown only to classmates",
        params,
        querystring,
        response: responses(gamePage),
      },
    },
    async (request) => {
      const { player, viewer } = await requirePlayer(store, request);
      const withPrivate = viewer !== undefined && (await areClassmates(db, player, viewer));
      return finishedGames(store, player.id, request.query.before, withPrivate);
    },
  );

  api.get(
    '/api/me/games',
    { schema: { summary: "This session's finished games, a guest's too", querystring, response: responses(gamePage) } },
    async (request) => finishedGames(store, (await requireSession(store, request)).playerId, request.query.before),
  );
}
