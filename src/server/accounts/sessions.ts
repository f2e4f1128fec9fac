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

export const isGuest = (player: Player): boolean => player.name_key === null;

export async function findVisitor(db: Database, request: FastifyRequest): Promise<Visitor | undefined> {
  const token = request.cookies[COOKIE];
  if (!token) return undefined;
  const tokenHash = hashToken(token);
  const player = await db
    .selectFrom('sessions')
    .innerJoin('players', 'players.id', 'sessions.player_id')
    .selectAll('players')
    .where('token_hash', '=', tokenHash)
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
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
