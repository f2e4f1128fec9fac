// What a teacher does to the accounts of their class.

import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { playerId } from '../../protocol/challenges.ts';
import { cards, newPupils, somePupils } from '../../protocol/classes.ts';
import { leaveClass, requireTeacher } from '../classes/classes.ts';
import type { Rooms } from '../games/rooms.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, emptyBody, idParameter as params, responses } from '../platform/http/api.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { requireSignIn } from '../players/sessions.ts';
import { deleteAccount } from './lifecycle.ts';
import { addPupils, namesToAdd, requireMade, requirePupil, resetPupil, unlock } from './pupils.ts';

export function pupilRoutes(api: Api, { store, rooms }: { store: Store; rooms: Rooms }, limitAddresses: boolean): void {
  const { db } = store;
  const newCards = limitAddresses ? new SharedRateLimiter(store, 'cardsPerAddress') : undefined;
  const asTeacher = async (request: FastifyRequest<{ Params: { id: string } }>) =>
    requireTeacher(db, request.params.id, (await requireSignIn(store, request)).player);

  async function countCards({ ip }: FastifyRequest, count: number): Promise<void> {
    for (let card = 0; newCards && card < count; card++) if (!(await newCards.take(ip))) throw new Refused('too-fast');
  }

  api.post(
    '/api/classes/:id/pupils',
    {
      bodyLimit: LIMITS.rosterBytes,
      schema: {
        summary: 'Make an account for each name that the class lacks',
        params,
        body: newPupils,
        response: responses(cards),
      },
    },
    async (request) => {
      const row = await asTeacher(request);
      const { length } = await namesToAdd(db, row.id, request.body.names);
      await countCards(request, length);
      return { cards: await addPupils(store, row, request.body.names, length, request.ip) };
    },
  );

  api.post(
    '/api/classes/:id/reset',
    {
      schema: {
        summary: 'Give pupils new passwords, and sign them out',
        params,
        body: somePupils,
        response: responses(cards),
      },
    },
    async (request) => {
      const pupils = await requireMade(db, await asTeacher(request), request.body.playerIds);
      await countCards(request, pupils.length);
      const made = [];
      for (const pupil of pupils) made.push(await resetPupil(store, pupil, request.ip));
      return { cards: made };
    },
  );

  api.post(
    '/api/classes/:id/unlock',
    {
      schema: {
        summary: "Forget the wrong guesses at pupils' passwords",
        params,
        body: somePupils,
        response: responses(emptyBody),
      },
    },
    async (request) => {
      for (const { player_id } of await requireMade(db, await asTeacher(request), request.body.playerIds))
        await unlock(db, player_id).execute();
      return {};
    },
  );

  api.post(
    '/api/classes/:id/remove',
    {
      schema: {
        summary: 'Take a pupil out of the class. An account that the teacher made is deleted',
        params,
        body: z.object({ playerId }),
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const row = await asTeacher(request);
      const { player_id, is_made } = await requirePupil(db, row, request.body.playerId);
      await (is_made ? deleteAccount(store, rooms, player_id) : leaveClass(store, row.id, player_id));
      return {};
    },
  );
}
