// What a session does with its own account.

import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { Timeouts } from '../../online/fair-play.ts';
import { me, recoveryCode } from '../../protocol/players.ts';
import type { Rooms } from '../games/rooms.ts';
import type { Store } from '../platform/database/store.ts';
import type { Player } from '../platform/database/tables.ts';
import { type Api, emptyBody, responses } from '../platform/http/api.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import {
  clearSessionCookie,
  findSession,
  isToken,
  type PlayerSession,
  requireSession,
  requireSignIn,
} from '../players/sessions.ts';
import { loadMe } from '../profiles/me.ts';
import { exportAccount } from './export.ts';
import { deleteAccount, endSession, endSessions } from './lifecycle.ts';
import type { LoginLimits } from './login-limits.ts';
import { hashPassword, hashRecoveryCode, newRecoveryCode } from './secrets.ts';

const password = z.string();

interface Dependencies {
  readonly store: Store;
  readonly rooms: Rooms;
  readonly timeouts: Timeouts;
  readonly limits: LoginLimits;
}

export function accountRoutes(api: Api, { store, rooms, timeouts, limits }: Dependencies): void {
  const { db } = store;
  const downloads = new SharedRateLimiter(store, 'downloadsPerPlayer');

  async function requirePassword(request: FastifyRequest, typed: string): Promise<PlayerSession> {
    const session = await requireSignIn(store, request);
    await limits.checkOwnPassword(request, session, typed);
    return session;
  }

  /** On condition that the password is still the one that was checked, since a hash may wait for its turn. */
  async function changeSecrets({ id, password_hash }: Player, change: Partial<Player>): Promise<void> {
    await db
      .updateTable('players')
      .set(change)
      .where('id', '=', id)
      .where('password_hash', '=', password_hash)
      .returning('id')
      .executeTakeFirstOrThrow(() => new Refused('wrong-password'));
  }

  api.get('/api/me', { schema: { summary: 'The player of this session', response: responses(me) } }, async (request) =>
    loadMe(store, (await requireSession(store, request)).player),
  );

  api.get(
    '/api/session',
    {
      schema: {
        summary: 'As /api/me, but null without a session',
        response: responses(z.object({ me: me.nullable() })),
      },
    },
    async (request) => {
      const session = await findSession(store, request);
      return { me: session ? await loadMe(store, session.player) : null };
    },
  );

  api.post(
    '/api/logout',
    {
      schema: {
        summary: 'Sign out. To do so everywhere needs a session, and revokes every token',
        body: z.object({ everywhere: z.boolean().optional() }).nullish(),
        response: responses(emptyBody),
      },
    },
    async (request, reply) => {
      const session = await findSession(store, request);
      if (!session && request.body?.everywhere) throw new Refused('signed-out');
      if (session && isToken(session)) throw new Refused('sign-in-needed');
      if (session) await (request.body?.everywhere ? endSessions(store, session.playerId) : endSession(store, session));
      clearSessionCookie(reply);
      return {};
    },
  );

  api.post(
    '/api/me/password',
    {
      schema: {
        summary: 'Change the password, and end every other session and every token',
        body: z.object({ password, newPassword: password }),
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const { player, tokenHash } = await requirePassword(request, request.body.password);
      await changeSecrets(player, { password_hash: await hashPassword(request.body.newPassword, request.ip) });
      await endSessions(store, player.id, tokenHash);
      return {};
    },
  );

  api.post(
    '/api/me/recovery-code',
    {
      schema: { summary: 'Replace the recovery code', body: z.object({ password }), response: responses(recoveryCode) },
    },
    async (request) => {
      const { player } = await requirePassword(request, request.body.password);
      const { columns, ...shown } = newRecoveryCode();
      await changeSecrets(player, columns);
      return shown;
    },
  );

  api.post(
    '/api/me/recovery-code/confirm',
    {
      schema: {
        summary: 'Say that the recovery code has been kept',
        body: z.object({ code: z.string().optional().describe('If given, it must be the present code') }).nullish(),
        response: responses(emptyBody),
      },
    },
    async (request) => {
      const { player } = await requireSignIn(store, request);
      const code = request.body?.code;
      const own = db.updateTable('players').set({ recovery_confirmed: 1 }).where('id', '=', player.id);
      await (code === undefined ? own : own.where('recovery_hash', '=', hashRecoveryCode(code)))
        .returning('id')
        .executeTakeFirstOrThrow(() => new Refused('wrong-code', 'That recovery code has been replaced.'));
      return {};
    },
  );

  api.get('/api/me/export', { schema: { summary: "Download all of the player's data" } }, async (request, reply) => {
    const { player } = await requireSession(store, request);
    if (!(await downloads.take(player.id))) throw new Refused('too-fast');
    reply.header('Content-Disposition', 'attachment; filename="senk-data.json"');
    return exportAccount(store, player, timeouts);
  });

  api.post(
    '/api/me/delete',
    {
      schema: {
        summary: 'Delete the account. Games in play are resigned',
        body: z.object({ password }),
        response: responses(emptyBody),
      },
    },
    async (request, reply) => {
      const { player } = await requirePassword(request, request.body.password);
      await deleteAccount(store, rooms, player.id);
      clearSessionCookie(reply);
      return {};
    },
  );
}
