import { randomInt } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { me, withRecoveryCode } from '../../protocol/players.ts';
import { randomText } from '../database/ids.ts';
import type { Player } from '../database/tables.ts';
import { type Api, answers, done } from '../http/api.ts';
import { Refused } from '../http/refused.ts';
import type { Services } from '../services.ts';
import { Attempts } from './attempts.ts';
import { adoptGuest, changePlayer, deleteAccount, endSession, endSessions, exportAccount } from './lifecycle.ts';
import { GUEST_PREFIX, parseName } from './names.ts';
import { describePlayer, findAccount } from './players.ts';
import { hashPassword, hashRecoveryCode, isPassword, newRecoveryCode } from './secrets.ts';
import { findVisitor, forgetCookie, isGuest, needAccount, needVisitor, startSession } from './sessions.ts';

const password = z.string();
const credentials = z.object({ name: z.string(), password });

export function accountRoutes(api: Api, services: Services): void {
  const { db, store } = services;
  const attempts = new Attempts(store, services.settings.limitAddresses);

  /** Replaces whatever session the request had. A guest brings their games along. */
  async function signIn(player: Player, request: FastifyRequest, reply: FastifyReply) {
    if (player.banned_at !== null) throw new Refused('banned');
    const before = await findVisitor(db, request);
    if (before && isGuest(before.player)) await adoptGuest(store, before.playerId, player.id);
    await startSession(store, player.id, reply);
    if (before) await endSession(store, before);
    return describePlayer(db, player);
  }

  const checkPassword = (request: FastifyRequest, name: string, typed: string) =>
    attempts.guess(request, name, async () => {
      const player = await findAccount(db, name);
      if (!player || !(await isPassword(typed, player.password_hash))) throw new Refused('wrong-password');
      return player;
    });

  api.post(
    '/api/guest',
    { schema: { summary: 'Start a guest session, unless there is a session', response: answers(me) } },
    async (request, reply) => {
      const visitor = await findVisitor(db, request);
      if (visitor) return describePlayer(db, visitor.player);
      await attempts.count(request);
      const guest = { id: randomText(), name: GUEST_PREFIX + randomInt(1000, 10_000), created_at: store.now() };
      const player = await store.transact((trx) =>
        trx.insertInto('players').values(guest).returningAll().executeTakeFirstOrThrow(),
      );
      return signIn(player, request, reply);
    },
  );

  api.post(
    '/api/signup',
    {
      schema: {
        summary: 'Make an account. A guest keeps their id and games',
        body: credentials,
        response: answers(withRecoveryCode),
      },
    },
    async (request, reply) => {
      await attempts.count(request);
      const recoveryCode = newRecoveryCode();
      const account = {
        ...parseName(request.body.name),
        password_hash: await hashPassword(request.body.password),
        recovery_hash: hashRecoveryCode(recoveryCode),
      };
      const visitor = await findVisitor(db, request);
      const write =
        visitor && isGuest(visitor.player)
          ? db
              .updateTable('players')
              .set(account)
              .where('id', '=', visitor.playerId)
              .where('name_key', 'is', null)
              .returningAll()
          : db
              .insertInto('players')
              .values({ id: randomText(), created_at: store.now(), ...account })
              .returningAll();
      const player = await write.executeTakeFirstOrThrow().catch(async (error) => {
        throw (await findAccount(db, account.name)) ? new Refused('name-taken') : error;
      });
      // Opponents see the guest's new name.
      if (player.id === visitor?.playerId) await changePlayer(store, player.id, {});
      return { ...(await signIn(player, request, reply)), recoveryCode };
    },
  );

  api.post(
    '/api/login',
    { schema: { summary: 'Sign in', body: credentials, response: answers(me) } },
    async (request, reply) =>
      signIn(await checkPassword(request, request.body.name, request.body.password), request, reply),
  );

  api.post(
    '/api/recover',
    {
      schema: {
        summary: 'Set a new password with the recovery code, which is replaced',
        body: credentials.extend({ code: z.string() }),
        response: answers(withRecoveryCode),
      },
    },
    async (request, reply) => {
      const { name, code } = request.body;
      const recoveryCode = newRecoveryCode();
      await attempts.count(request);
      const secrets = {
        password_hash: await hashPassword(request.body.password),
        recovery_hash: hashRecoveryCode(recoveryCode),
      };
      const player = await attempts.guess(request, name, async () => {
        const account = await findAccount(db, name);
        // Before the code is used up, since a refusal would not show the new one.
        if (account && account.banned_at !== null) throw new Refused('banned');
        return db
          .updateTable('players')
          .set(secrets)
          .where('id', '=', account?.id ?? '')
          .where('recovery_hash', '=', hashRecoveryCode(code))
          .returningAll()
          .executeTakeFirstOrThrow(() => new Refused('wrong-code'));
      });
      await endSessions(store, player.id);
      return { ...(await signIn(player, request, reply)), recoveryCode };
    },
  );

  api.get('/api/me', { schema: { summary: 'The player of this session', response: answers(me) } }, async (request) =>
    describePlayer(db, (await needVisitor(db, request)).player),
  );

  api.get(
    '/api/session',
    {
      schema: { summary: 'As /api/me, but null without a session', response: answers(z.object({ me: me.nullable() })) },
    },
    async (request) => {
      const visitor = await findVisitor(db, request);
      return { me: visitor ? await describePlayer(db, visitor.player) : null };
    },
  );

  api.post(
    '/api/logout',
    {
      schema: {
        summary: 'Sign out',
        body: z.object({ everywhere: z.boolean().optional() }).nullish(),
        response: answers(done),
      },
    },
    async (request, reply) => {
      const visitor = await findVisitor(db, request);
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
      const { player, tokenHash } = await needAccount(db, request);
      await checkPassword(request, player.name, request.body.password);
      await db
        .updateTable('players')
        .set({ password_hash: await hashPassword(request.body.newPassword) })
        .where('id', '=', player.id)
        .execute();
      await endSessions(store, player.id, tokenHash);
      return {};
    },
  );

  api.get('/api/me/export', { schema: { summary: "Download all of the player's data" } }, async (request, reply) => {
    const { player } = await needVisitor(db, request);
    await attempts.count(request);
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
      const { player } = await needAccount(db, request);
      await checkPassword(request, player.name, request.body.password);
      await deleteAccount(services, player.id);
      forgetCookie(reply);
      return {};
    },
  );
}
