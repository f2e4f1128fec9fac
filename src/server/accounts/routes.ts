// What a session does with its own account.

import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { me, recoveryCode } from '../../protocol/players.ts';
import type { Services } from '../app/services.ts';
import type { Player } from '../platform/database/tables.ts';
import { type Api, answers, done } from '../platform/http/api.ts';
import { SharedAllowance } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { describePlayer } from '../players/players.ts';
import { findVisitor, forgetCookie, needAccount, needVisitor, type Visitor } from '../players/sessions.ts';
import { Attempts } from './attempts.ts';
import { deleteAccount, endSession, endSessions, exportAccount } from './lifecycle.ts';
import { hashPassword, hashRecoveryCode, newRecoveryCode } from './secrets.ts';

const password = z.string();

export function accountRoutes(api: Api, services: Services): void {
  const { db, store } = services;
  const attempts = new Attempts(store, services.settings.limitAddresses);
  const downloads = new SharedAllowance(store, 'downloadsPerPlayer');

  async function needOwner(request: FastifyRequest, typed: string): Promise<Visitor> {
    const visitor = await needAccount(store, request);
    await attempts.checkOwnPassword(request, visitor, typed);
    return visitor;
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

  api.get('/api/me', { schema: { summary: 'The player of this session', response: answers(me) } }, async (request) =>
    describePlayer(store, (await needVisitor(store, request)).player),
  );

  api.get(
    '/api/session',
    {
      schema: { summary: 'As /api/me, but null without a session', response: answers(z.object({ me: me.nullable() })) },
    },
    async (request) => {
      const visitor = await findVisitor(store, request);
      return { me: visitor ? await describePlayer(store, visitor.player) : null };
    },
  );

  api.post(
    '/api/logout',
    {
      schema: {
        summary: 'Sign out. To do so everywhere needs a session',
        body: z.object({ everywhere: z.boolean().optional() }).nullish(),
        response: answers(done),
      },
    },
    async (request, reply) => {
      const visitor = await findVisitor(store, request);
      if (!visitor && request.body?.everywhere) throw new Refused('signed-out');
      if (visitor) await (request.body?.everywhere ? endSessions(store, visitor.playerId) : endSession(store, visitor));
      forgetCookie(reply);
      return {};
    },
  );

  api.post(
    '/api/me/password',
    {
      schema: {
        summary: 'Change the password, and end every other session',
        body: z.object({ password, newPassword: password }),
        response: answers(done),
      },
    },
    async (request) => {
      const { player, tokenHash } = await needOwner(request, request.body.password);
      await changeSecrets(player, { password_hash: await hashPassword(request.body.newPassword, request.ip) });
      await endSessions(store, player.id, tokenHash);
      return {};
    },
  );

  api.post(
    '/api/me/recovery-code',
    { schema: { summary: 'Replace the recovery code', body: z.object({ password }), response: answers(recoveryCode) } },
    async (request) => {
      const { player } = await needOwner(request, request.body.password);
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
        response: answers(done),
      },
    },
    async (request) => {
      const { player } = await needAccount(store, request);
      const code = request.body?.code;
      const own = db.updateTable('players').set({ recovery_confirmed: 1 }).where('id', '=', player.id);
      await (code === undefined ? own : own.where('recovery_hash', '=', hashRecoveryCode(code)))
        .returning('id')
        .executeTakeFirstOrThrow(() => new Refused('wrong-code', 'That recovery code has been replaced.'));
      return {};
    },
  );

  api.get('/api/me/export', { schema: { summary: "Download all of the player's data" } }, async (request, reply) => {
    const { player } = await needVisitor(store, request);
    if (!(await downloads.take(player.id))) throw new Refused('too-fast');
    reply.header('Content-Disposition', 'attachment; filename="senk-data.json"');
    return exportAccount(services, player);
  });

  api.post(
    '/api/me/delete',
    {
      schema: {
        summary: 'Delete the account. Games in play are resigned',
        body: z.object({ password }),
        response: answers(done),
      },
    },
    async (request, reply) => {
      const { player } = await needOwner(request, request.body.password);
      await deleteAccount(services, player.id);
      forgetCookie(reply);
      return {};
    },
  );
}
