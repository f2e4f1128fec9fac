// Classes, and the codes that lead to them and to tournaments. `accounts/pupil-routes.ts` has what touches accounts.

import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import {
  type CodeTarget,
  classChange,
  classView,
  classWeek,
  codeTarget,
  realName,
  roster,
  rosterSource,
} from '../../protocol/classes.ts';
import { title } from '../../protocol/tournaments.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, emptyBody, idParameter as params, responses } from '../platform/http/api.ts';
import { sendCsv } from '../platform/http/downloads.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { RateLimiter } from '../platform/limits/rate-limiter.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { requireAccount, requireSignIn } from '../players/sessions.ts';
import { tournamentsOfClass } from '../tournaments/lists.ts';
import { summaryOf } from '../tournaments/views.ts';
import {
  changeClass,
  createClass,
  deleteClass,
  homeworkOf,
  joinClass,
  leaveClass,
  noSuchClass,
  pupilsOf,
  requireMember,
  requireTeacher,
} from './classes.ts';
import { parseRoster, readRoster } from './roster.ts';
import { tableOf } from './table.ts';
import { weekOf } from './week.ts';

type Request = FastifyRequest<{ Params: { id: string } }>;

const code = z.string().max(40);
const made = responses(z.object({ id: z.string() }));

export function classRoutes(
  api: Api,
  { store, leases }: { store: Store; leases: Leases },
  limitAddresses: boolean,
): void {
  const { db } = store;
  const wrongCodes = limitAddresses ? new SharedRateLimiter(store, 'wrongCodesPerAddress') : undefined;
  const reads = new RateLimiter(LIMITS.classReadsPerTeacher, store.machineTime.monotonic);
  const asTeacher = async (request: Request) =>
    requireTeacher(db, request.params.id, (await requireSignIn(store, request)).player);

  /** For the routes that cost the most. */
  async function asUnhurriedTeacher(request: Request) {
    const row = await asTeacher(request);
    if (!reads.take(row.teacher_id)) throw new Refused('too-fast');
    return row;
  }

  async function asMember(request: Request) {
    const { player } = await requireAccount(store, request);
    const row = await requireMember(db, request.params.id, player);
    const pupil = await pupilsOf(db, row.id).select('is_made').where('player_id', '=', player.id).executeTakeFirst();
    return { player, row, mayLeave: pupil?.is_made === 0 };
  }

  /** Case, spaces and hyphens do not matter. A guess is counted first, and refunded if it was right. */
  async function findCode({ ip }: FastifyRequest, typed: string): Promise<CodeTarget> {
    if (wrongCodes && !(await wrongCodes.take(ip))) throw new Refused('too-many-attempts');
    const wanted = typed.toLowerCase().replace(/[^a-z0-9]/g, '');
    for (const [kind, table] of [
      ['tournament', 'tournaments'],
      ['class', 'classes'],
    ] as const) {
      const row = await db.selectFrom(table).select(['id', 'name']).where('code', '=', wanted).executeTakeFirst();
      if (!row) continue;
      await wrongCodes?.refund(ip);
      return { kind, ...row };
    }
    throw new Refused('not-found', 'No tournament or class has that code.');
  }

  api.get(
    '/api/codes/:code',
    {
      schema: {
        summary: 'The tournament or the class that a code leads to',
        params: z.object({ code }),
        response: responses(codeTarget),
      },
    },
    (request) => findCode(request, request.params.code),
  );

  api.post(
    '/api/classes',
    { schema: { summary: 'Make a class', body: z.object({ name: title }), response: made } },
    async (request) => ({
      id: await createClass(store, (await requireAccount(store, request)).playerId, request.body.name),
    }),
  );

  api.post(
    '/api/classes/join',
    {
      schema: {
        summary: 'Join a class with an account that one has',
        body: z.object({ code, realName }),
        response: made,
      },
    },
    async (request) => {
      const { player } = await requireAccount(store, request);
      const { kind, id } = await findCode(request, request.body.code);
      if (kind !== 'class') throw noSuchClass();
      await joinClass(store, id, player, request.body.realName);
      return { id };
    },
  );

  api.get(
    '/api/classes/:id',
    { schema: { summary: 'A class, for those in it', params, response: responses(classView) } },
    async (request) => {
      const { player, row, mayLeave } = await asMember(request);
      return {
        id: row.id,
        name: row.name,
        homework: homeworkOf(row),
        table: await tableOf(db, row),
        tournaments: (await tournamentsOfClass(db, row)).map((tournament) => summaryOf(tournament, leases.view)),
        mayLeave,
        ...(row.teacher_id === player.id && { settings: { code: row.code.toUpperCase(), isOpen: row.is_open === 1 } }),
      };
    },
  );

  api.post(
    '/api/classes/:id/leave',
    { schema: { summary: 'Leave a class that one joined by its code', params, response: responses(emptyBody) } },
    async (request) => {
      const { player, row, mayLeave } = await asMember(request);
      if (!mayLeave) throw new Refused('not-teacher', 'Only one who joined by the code can leave.');
      await leaveClass(store, row.id, player.id);
      return {};
    },
  );

  api.post(
    '/api/classes/:id',
    {
      schema: {
        summary: 'Change a class, or set its homework',
        params,
        body: classChange,
        response: responses(emptyBody),
      },
    },
    async (request) => {
      await changeClass(store, await asTeacher(request), request.body);
      return {};
    },
  );

  api.post(
    '/api/classes/:id/delete',
    {
      schema: {
        summary: "Delete a class and its real names. The pupils' accounts stay",
        params,
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const { id } = await asTeacher(request);
      await store.transact((trx) => deleteClass(trx, id));
      return {};
    },
  );

  api.post(
    '/api/classes/:id/roster',
    {
      bodyLimit: LIMITS.rosterBytes,
      schema: {
        summary: 'Read the names in a list or a CSV file. Nothing is stored',
        params,
        body: rosterSource,
        response: responses(roster),
      },
    },
    async (request) => {
      await asUnhurriedTeacher(request);
      const { body } = request;
      return 'text' in body ? parseRoster(body.text) : readRoster(Buffer.from(body.base64, 'base64'), body.encoding);
    },
  );

  api.get(
    '/api/classes/:id/week',
    { schema: { summary: "Each pupil's real name and last seven days", params, response: responses(classWeek) } },
    async (request) => ({ pupils: await weekOf(store, await asUnhurriedTeacher(request)) }),
  );

  api.get(
    '/api/classes/:id/table.csv',
    { schema: { summary: 'The table and the week, for a spreadsheet', params } },
    async (request, reply) => {
      const row = await asUnhurriedTeacher(request);
      const week = await weekOf(store, row);
      const rows = (await tableOf(db, row)).map(({ playerId, place, name, score, won, drawn, lost }) => {
        const {
          realName: real = '',
          games = 0,
          rung = 0,
          puzzles = 0,
          guides = 0,
        } = week.find((pupil) => pupil.playerId === playerId) ?? {};
        return [place, real, name, score, won, drawn, lost, rung, games, puzzles, guides];
      });
      const columns = [
        'place',
        'realName',
        'name',
        'score',
        'won',
        'drawn',
        'lost',
        'rung',
        'weekGames',
        'weekPuzzles',
        'weekGuides',
      ];
      return sendCsv(reply, 'senk-class.csv', [columns, ...rows]);
    },
  );
}
