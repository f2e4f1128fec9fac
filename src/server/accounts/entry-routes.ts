// The ways into a session: as a guest, by signing up or in, and with the recovery code.

import { randomInt } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { me, withRecoveryCode } from '../../protocol/players.ts';
import type { Services } from '../app/services.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Player } from '../platform/database/tables.ts';
import { type Api, answers } from '../platform/http/api.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { GUEST_PREFIX, needFreeName, parseName } from '../players/names.ts';
import { describePlayer, findAccount } from '../players/players.ts';
import { findVisitor, isGuest, startSession } from '../players/sessions.ts';
import { Attempts } from './attempts.ts';
import { adoptGuest, changePlayer, endSession, endSessions } from './lifecycle.ts';
import { hashPassword, hashRecoveryCode, needGoodPassword, newRecoveryCode } from './secrets.ts';

const credentials = z.object({ name: z.string(), password: z.string() });
type Credentials = z.infer<typeof credentials>;
type Recovery = ReturnType<typeof newRecoveryCode>['columns'];

export function entryRoutes(api: Api, { db, store, settings }: Services): void {
  const attempts = new Attempts(store, settings.limitAddresses);

  /** Replaces whatever session the request had. A guest brings their games along. */
  async function signIn(player: Player, request: FastifyRequest, reply: FastifyReply) {
    if (player.banned_at !== null) throw new Refused('banned');
    const before = await findVisitor(store, request);
    if (before && isGuest(before.player)) await adoptGuest(store, before.playerId, player.id);
    await startSession(store, player.id, reply);
    if (before) await endSession(store, before);
    return describePlayer(store, player);
  }

  async function createAccount(request: FastifyRequest, { name, password }: Credentials, recovery: Recovery) {
    const naming = parseName(name);
    const account = { ...naming, ...recovery, password_hash: await hashPassword(password, request.ip) };
    const visitor = await findVisitor(store, request);
    const guestId = visitor && isGuest(visitor.player) ? visitor.playerId : '';
    const player = await store.transact(async (trx) => {
      await needFreeName(trx, naming);
      const promotion = trx.updateTable('players').set(account).where('id', '=', guestId).where('name_key', 'is', null);
      const insertion = trx
        .insertInto('players')
        .values({ id: randomText(), created_at: store.now(), created_on: store.date(), ...account });
      return (await promotion.returningAll().executeTakeFirst()) ?? insertion.returningAll().executeTakeFirstOrThrow();
    });
    // Opponents see the guest's new name.
    if (player.id === guestId) await changePlayer(store, player.id, {});
    return player;
  }

  api.post(
    '/api/guest',
    { schema: { summary: 'Start a guest session, unless there is a session', response: answers(me) } },
    async (request, reply) => {
      const visitor = await findVisitor(store, request);
      if (visitor) return describePlayer(store, visitor.player);
      await attempts.count(request);
      const guest = {
        id: randomText(),
        name: GUEST_PREFIX + randomInt(1000, 10_000),
        created_at: store.now(),
        created_on: store.date(),
      };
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
      const { body } = request;
      await attempts.count(request);
      const { recoveryCode, columns } = newRecoveryCode();
      const player = await createAccount(request, body, columns);
      return { ...(await signIn(player, request, reply)), recoveryCode };
    },
  );

  api.post(
    '/api/login',
    { schema: { summary: 'Sign in', body: credentials, response: answers(me) } },
    async (request, reply) => {
      const { name, password } = request.body;
      await attempts.count(request);
      const account = await findAccount(db, name);
      await attempts.checkPassword(request, name, account, password);
      // The hash may have waited for its turn, and the account have changed meanwhile.
      const player = await findAccount(db, name);
      if (!player || player.password_hash !== account?.password_hash) throw new Refused('wrong-password');
      return signIn(player, request, reply);
    },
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
      const { name, code, password } = request.body;
      await attempts.count(request);
      needGoodPassword(password);
      const account = await findAccount(db, name);
      // Before the code is used up, since a refusal would not show the new one.
      if (account && account.banned_at !== null) throw new Refused('banned');
      if (account?.recovery_hash !== hashRecoveryCode(code)) throw await attempts.refusalOfWrongCode(request, name);
      const { recoveryCode, columns } = newRecoveryCode();
      const player = await db
        .updateTable('players')
        .set({ ...columns, password_hash: await hashPassword(password, request.ip) })
        .where('id', '=', account.id)
        .where('recovery_hash', '=', account.recovery_hash)
        .returningAll()
        .executeTakeFirstOrThrow(() => new Refused('wrong-code'));
      await endSessions(store, player.id);
      await attempts.forgetGuesses(request, name);
      return { ...(await signIn(player, request, reply)), recoveryCode };
    },
  );
}
