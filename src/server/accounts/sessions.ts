import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Database, Player } from '../database/tables.ts';
import { Refused } from '../http/refused.ts';
import { hashToken } from './secrets.ts';

const COOKIE = 'senk';
const LIFE_MS = 365 * 86_400_000;

export interface Session {
  readonly playerId: string;
  readonly tokenHash: string;
}

export interface Visitor extends Session {
  readonly player: Player;
}

export const isGuest = (player: Pick<Player, 'name_key'>): boolean => player.name_key === null;

/** Empty without a cookie, and so no session's. */
export function tokenHashOf(request: FastifyRequest): string {
  const token = request.cookies[COOKIE];
  return token ? hashToken(token) : '';
}

/** A session that was made just as its account was banned does not count. */
const liveSessions = (db: Database) =>
  db
    .selectFrom('sessions')
    .innerJoin('players', 'players.id', 'sessions.player_id')
    .where('expires_at', '>', Date.now())
    .where('banned_at', 'is', null);

/** Those of the sessions that are still good, by their hashes. */
export async function findSessions(db: Database, tokenHashes: readonly string[]): Promise<Map<string, Session>> {
  const sessions = await liveSessions(db)
    .select(['player_id as playerId', 'token_hash as tokenHash'])
    .where('token_hash', 'in', tokenHashes)
    .execute();
  return new Map(sessions.map((session) => [session.tokenHash, session]));
}

export async function findVisitor(db: Database, request: FastifyRequest): Promise<Visitor | undefined> {
  const tokenHash = tokenHashOf(request);
  if (!tokenHash) return undefined;
  const player = await liveSessions(db).selectAll('players').where('token_hash', '=', tokenHash).executeTakeFirst();
  return player && { playerId: player.id, tokenHash, player };
}

export async function needVisitor(db: Database, request: FastifyRequest): Promise<Visitor> {
  const visitor = await findVisitor(db, request);
  if (!visitor) throw new Refused('signed-out');
  return visitor;
}

export async function needAccount(db: Database, request: FastifyRequest): Promise<Visitor> {
  const visitor = await needVisitor(db, request);
  if (isGuest(visitor.player)) throw new Refused('account-needed');
  return visitor;
}

export async function startSession(db: Database, playerId: string, reply: FastifyReply): Promise<void> {
  const token = randomBytes(24).toString('base64url');
  await db
    .insertInto('sessions')
    .values({ token_hash: hashToken(token), player_id: playerId, expires_at: Date.now() + LIFE_MS })
    .execute();
  // A Secure cookie would never come back over a school's plain HTTP.
  const { origin, 'x-forwarded-proto': forwarded } = reply.request.headers;
  const secure = /^https/.test(origin ?? String(forwarded));
  reply.setCookie(COOKIE, token, { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge: LIFE_MS / 1000 });
}

export function forgetCookie(reply: FastifyReply): void {
  reply.clearCookie(COOKIE, { path: '/' });
}
