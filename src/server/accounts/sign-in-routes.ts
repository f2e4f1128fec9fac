// The ways into a session: as a guest, by signing up or in, and with the recovery code.

import { randomInt } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { me, withRecoveryCode } from '../../protocol/players.ts';
import { gamesOf } from '../games/by-player.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Player } from '../platform/database/tables.ts';
import { type Api, responses } from '../platform/http/api.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { assertNameIsFree, GUEST_PREFIX, parseName, parseNickname } from '../players/names.ts';
import { findAccount, isGuest } from '../players/players.ts';
import { findSession, isToken, startSession } from '../players/sessions.ts';
import { loadMe } from '../profiles/me.ts';
import { adoptGuest, changePlayer, endSession, endSessions, withdrawFromPairing } from './lifecycle.ts';
import type { LoginLimits } from './login-limits.ts';
import { assertValidPassword, hashPassword, hashRecoveryCode, newRecoveryCode } from './secrets.ts';

const credentials = z.object({ name: z.string(), password: z.string() });
const newAccount = credentials.extend({
  bot: z.boolean().optional().describe("Makes it a program's account, for good"),
});
type Recovery = ReturnType<typeof newRecoveryCode>['columns'];

export function signInRoutes(api: Api, store: Store, limits: LoginLimits): void {
  const { db } = store;

  /** A bot takes over nothing of a guest's, so games that are in play would be lost. */
  async function assertMayBecomeBot(request: FastifyRequest): Promise<void> {
    const guest = (await findSession(store, request))?.player;
    if (!guest || !isGuest(guest)) return;
    if (await gamesOf(db, guest.id).select('id').where('ended_at', 'is', null).executeTakeFirst())
      throw new Refused('already-playing');
  }

  /** Replaces whatever session the request had. A guest brings their games along, but not to a bot. */
  async function signIn(player: Player, request: FastifyRequest, reply: FastifyReply) {
    if (player.banned_at !== null) throw new Refused('banned');
    const before = await findSession(store, request);
    if (before && isGuest(before.player)) {
      if (player.is_bot) await store.transact((trx) => withdrawFromPairing(trx, before.playerId));
      else await adoptGuest(store, before.playerId, player.id);
    }
    await startSession(store, player.id, reply);
    if (before && !isToken(before)) await endSession(store, before);
    return loadMe(store, player);
  }

  async function createAccount(
    request: FastifyRequest,
    { name, password, bot = false }: z.infer<typeof newAccount>,
    recovery: Recovery,
  ) {
    const naming = parseName(name);
    const account = {
      ...naming,
      ...recovery,
      is_bot: Number(bot),
      password_hash: await hashPassword(password, request.ip),
    };
    const session = await findSession(store, request);
    const guestId = !bot && session && isGuest(session.player) ? session.playerId : '';
    const player = await store.transact(async (trx) => {
      await assertNameIsFree(trx, naming);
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
    {
      schema: {
        summary: 'Start a guest session, unless there is a session. A guest may choose a nickname, or change it',
        body: z.object({ nickname: z.string().nullish() }).nullish(),
        response: responses(me),
      },
    },
    async (request, reply) => {
      const session = await findSession(store, request);
      const typed = request.body?.nickname;
      if (session && (typeof typed !== 'string' || !isGuest(session.player))) return loadMe(store, session.player);
      await limits.countSession(request);
      const nickname = typeof typed === 'string' ? await parseNickname(db, typed) : undefined;
      if (session && nickname) {
        await changePlayer(store, session.playerId, (player) => (isGuest(player) ? { name: nickname } : {}));
        return loadMe(store, { ...session.player, name: nickname });
      }
      const guest = {
        id: randomText(),
        name: nickname ?? GUEST_PREFIX + randomInt(1000, 10_000),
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
        summary: 'Make an account. A guest keeps their id and games, unless it is for a bot',
        body: newAccount,
        response: responses(withRecoveryCode),
      },
    },
    async (request, reply) => {
      const { body } = request;
      await limits.countSession(request);
      if (body.bot) await assertMayBecomeBot(request);
      const { recoveryCode, columns } = newRecoveryCode();
      const player = await createAccount(request, body, columns);
      return { ...(await signIn(player, request, reply)), recoveryCode };
    },
  );

  api.post(
    '/api/login',
    { schema: { summary: 'Sign in', body: credentials, response: responses(me) } },
    async (request, reply) => {
      const { name, password } = request.body;
      await limits.countSession(request);
      const account = await findAccount(db, name);
      await limits.checkPassword(request, name, account, password);
      // The hash may have waited for its turn, and the account have changed meanwhile.
      const player = await findAccount(db, name);
      if (!player || player.password_hash !== account?.password_hash) throw new Refused('wrong-password');
      if (player.is_bot) await assertMayBecomeBot(request);
      return signIn(player, request, reply);
    },
  );

  api.post(
    '/api/recover',
    {
      schema: {
        summary: 'Set a new password with the recovery code, which is replaced',
        body: credentials.extend({ code: z.string() }),
        response: responses(withRecoveryCode),
      },
    },
    async (request, reply) => {
      const { name, code, password } = request.body;
      await limits.countSession(request);
      assertValidPassword(password);
      const account = await findAccount(db, name);
      // Before the code is used up, since a refusal would not show the new one.
      if (account && account.banned_at !== null) throw new Refused('banned');
      if (account?.recovery_hash !== hashRecoveryCode(code)) throw await limits.refusalOfWrongCode(request, name);
      if (account.is_bot) await assertMayBecomeBot(request);
      const { recoveryCode, columns } = newRecoveryCode();
      const player = await db
        .updateTable('players')
        .set({ ...columns, password_hash: await hashPassword(password, request.ip) })
        .where('id', '=', account.id)
        .where('recovery_hash', '=', account.recovery_hash)
        .returningAll()
        .executeTakeFirstOrThrow(() => new Refused('wrong-code'));
      await endSessions(store, player.id);
      await limits.forgetGuesses(request, player);
      return { ...(await signIn(player, request, reply)), recoveryCode };
    },
  );
}
