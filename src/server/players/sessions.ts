import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashToken } from '../accounts/secrets.ts';
import { isAmong, prepared } from '../platform/database/prepared.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player, Tables } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';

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
const liveSessions = (db: Database, now: number) =>
  db
    .selectFrom('sessions')
    .innerJoin('players', 'players.id', 'sessions.player_id')
    .where('expires_at', '>', now)
    .where('banned_at', 'is', null);

const selectSessions = prepared((db, { tokenHashes, now }: { tokenHashes: readonly string[]; now: number }) =>
  liveSessions(db, now)
    .select(['player_id as playerId', 'token_hash as tokenHash'])
    .where(isAmong(db, 'token_hash', tokenHashes)),
);

const selectPlayer = prepared((db, { tokenHash, now }: { tokenHash: string; now: number }) =>
  liveSessions(db, now).selectAll('players').where('token_hash', '=', tokenHash),
);

/** Those of the sessions that are still good, by their hashes. */
export async function findSessions(
  db: Database,
  tokenHashes: readonly string[],
  now: number,
): Promise<Map<string, Session>> {
  const { rows } = await selectSessions(db, { tokenHashes, now });
  return new Map(rows.map((session) => [session.tokenHash, session]));
}

export async function findVisitor({ db, now }: Store, request: FastifyRequest): Promise<Visitor | undefined> {
  const tokenHash = tokenHashOf(request);
  if (!tokenHash) return undefined;
  const [player] = (await selectPlayer(db, { tokenHash, now: now() })).rows;
  return player && { playerId: player.id, tokenHash, player };
}

export async function needVisitor(store: Store, request: FastifyRequest): Promise<Visitor> {
  const visitor = await findVisitor(store, request);
  if (!visitor) throw new Refused('signed-out');
  return visitor;
}

export async function needAccount(store: Store, request: FastifyRequest): Promise<Visitor> {
  const visitor = await needVisitor(store, request);
  if (isGuest(visitor.player)) throw new Refused('account-needed');
  return visitor;
}

const insertSession = prepared((db, { token_hash, player_id, expires_at }: Tables['sessions']) =>
  db.insertInto('sessions').values({ token_hash, player_id, expires_at }),
);

export async function startSession(store: Store, playerId: string, reply: FastifyReply): Promise<void> {
  const token = randomBytes(24).toString('base64url');
  const session = { token_hash: hashToken(token), player_id: playerId, expires_at: store.now() + LIFE_MS };
  await store.transact((trx) => insertSession(trx, session));
  // A Secure cookie would never come back over a school's plain HTTP.
  const { origin, 'x-forwarded-proto': forwarded } = reply.request.headers;
  const secure = /^https/.test(origin ?? String(forwarded));
  reply.setCookie(COOKIE, token, { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge: LIFE_MS / 1000 });
}

export function forgetCookie(reply: FastifyReply): void {
  reply.clearCookie(COOKIE, { path: '/' });
}
