import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { randomText } from '../database/ids.ts';
import { Refused } from '../http/refused.ts';

/** 16 MB and five passes: one of the settings that OWASP rates as equal, picked for its small memory. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

/** Runs on Node's thread pool. Phones differ in how they encode an accent, so the password is normalised. */
function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) => (error ? reject(error) : resolve(key))),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const { length } = [...password];
  if (length < 8 || length > 200) throw new Refused('bad-password');
  const salt = randomBytes(16).toString('hex');
  return ['scrypt', COST.N, COST.r, COST.p, salt, (await derive(password, salt, COST)).toString('hex')].join('$');
}

/** Names are public, so there is no need to hide by timing whether one exists. */
export async function isPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, N, r, p, salt, key] = hash?.split('$') ?? [];
  if (!salt || !key) return false;
  return timingSafeEqual(
    await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) }),
    Buffer.from(key, 'hex'),
  );
}

/** For secrets that are random and long, and so need no slow hash. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');

export const newRecoveryCode = (): string =>
  Array.from({ length: 5 }, () => randomText(4))
    .join('-')
    .toUpperCase();

export const hashRecoveryCode = (typed: string): string => hashToken(typed.toLowerCase().replace(/[^a-z0-9]/g, ''));
