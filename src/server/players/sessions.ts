import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashToken } from '../platform/database/ids.ts';
import { isAnyOf, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import type { Session } from '../platform/http/client.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { isGuest } from './players.ts';

const COOKIE = 'senk';
const LIFE_MS = 365 * 86_400_000;
const RENEW_AFTER_MS = 30 * 86_400_000;

export interface PlayerSession extends Session {
  readonly player: Player;
}

export const TOKEN_PREFIX = 'senk_';
/** Any other `Authorization` is a proxy's, and is passed over. */
const BEARER = new RegExp(`^bearer +(${TOKEN_PREFIX}\\S*)`, 'i');
/** No cookie's hash begins so. A token that is sent as a cookie therefore finds no session, and gains no rights. */
const BEARER_MARK = 'bearer:';

export const hashOfBearer = (token: string): string => BEARER_MARK + hashToken(token);

export const isToken = ({ tokenHash }: Session): boolean => tokenHash.startsWith(BEARER_MARK);

/** Empty with neither a token nor a cookie, and so no session's. */
export function tokenHashOf(request: FastifyRequest): string {
  const [, bearer] = BEARER.exec(request.headers.authorization ?? '') ?? [];
  if (bearer) return hashOfBearer(bearer);
  const token = request.cookies[COOKIE];
  return token ? hashToken(token) : '';
}

/** A session that was made just as its account was banned does not count. */
export const liveSessions = (db: Database, now: number) =>
  db
    .selectFrom('sessions')
    .innerJoin('players', 'players.id', 'sessions.player_id')
    .where('expires_at', '>', now)
    .where('banned_at', 'is', null);

const selectSessions = prepared((db, { tokenHashes, now }: { tokenHashes: readonly string[]; now: number }) =>
  liveSessions(db, now)
    .select(['player_id as playerId', 'token_hash as tokenHash'])
    .where(isAnyOf(db, 'token_hash', tokenHashes)),
);

const selectPlayer = prepared((db, { tokenHash, now }: { tokenHash: string; now: number }) =>
  liveSessions(db, now).selectAll('players').where('token_hash', '=', tokenHash),
);

/** Those of the sessions that are still good, by their hashes. */
export async function findLiveSessions(
  db: Database,
  tokenHashes: readonly string[],
  now: number,
): Promise<Map<string, Session>> {
  const { rows } = await selectSessions(db, { tokenHashes, now });
  return new Map(rows.map((session) => [session.tokenHash, session]));
}

/** As `findSession`, without reading the player's row. */
export async function findBareSession({ db, now }: Store, request: FastifyRequest): Promise<Session | undefined> {
  const tokenHash = tokenHashOf(request);
  return tokenHash ? (await findLiveSessions(db, [tokenHash], now())).get(tokenHash) : undefined;
}

export async function findSession({ db, now }: Store, request: FastifyRequest): Promise<PlayerSession | undefined> {
  const tokenHash = tokenHashOf(request);
  if (!tokenHash) return undefined;
  const [player] = (await selectPlayer(db, { tokenHash, now: now() })).rows;
  return player && { playerId: player.id, tokenHash, player };
}

export async function requireSession(store: Store, request: FastifyRequest): Promise<PlayerSession> {
  const session = await findSession(store, request);
  if (!session) throw new Refused('signed-out');
  return session;
}

export async function requireAccount(store: Store, request: FastifyRequest): Promise<PlayerSession> {
  const session = await requireSession(store, request);
  if (isGuest(session.player)) throw new Refused('account-needed');
  return session;
}

/** For what changes who can get into an account, which a token must not. */
export async function requireSignIn(store: Store, request: FastifyRequest): Promise<PlayerSession> {
  const session = await requireAccount(store, request);
  if (isToken(session)) throw new Refused('sign-in-needed');
  return session;
}

const insertSession = prepared(
  (db, { token_hash, player_id, expires_at }: { token_hash: string; player_id: string; expires_at: number }) =>
    db.insertInto('sessions').values({ token_hash, player_id, expires_at }),
);

export async function startSession(store: Store, playerId: string, reply: FastifyReply): Promise<void> {
  const token = randomBytes(24).toString('base64url');
  const session = { token_hash: hashToken(token), player_id: playerId, expires_at: store.now() + LIFE_MS };
  await store.transact((trx) => insertSession(trx, session));
  setSessionCookie(reply, token);
}

/** Gives a session its whole life again, about once a month. A guest has nothing else to hold their games by. */
export async function renewSession({ db, now }: Store, { tokenHash }: Session, reply: FastifyReply): Promise<void> {
  const renewed = await db
    .updateTable('sessions')
    .set({ expires_at: now() + LIFE_MS })
    .where('token_hash', '=', tokenHash)
    .where('expires_at', '<', now() + LIFE_MS - RENEW_AFTER_MS)
    .returning('token_hash')
    .executeTakeFirst();
  if (renewed) setSessionCookie(reply, reply.request.cookies[COOKIE] ?? '');
}

function setSessionCookie(reply: FastifyReply, token: string): void {
  // A Secure cookie would never come back over a school's plain HTTP.
  const { origin, 'x-forwarded-proto': forwarded } = reply.request.headers;
  const secure = /^https/.test(origin ?? String(forwarded));
  reply.setCookie(COOKIE, token, { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge: LIFE_MS / 1000 });
}

export function clearSessionCookie(reply: FastifyReply): void {
  reply.clearCookie(COOKIE, { path: '/' });
}
