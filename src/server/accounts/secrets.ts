import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { hashToken, randomText } from '../platform/database/ids.ts';
import { FairQueue } from '../platform/jobs/fair-queue.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';

/** 16 MB and five passes: one of the settings that OWASP rates as equal, picked for its small memory. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

/** scrypt runs on libuv's thread pool, which also reads the files of every page. It gets half of the threads. */
const hashing = new FairQueue(
  Math.max(1, Math.floor((Number(process.env.UV_THREADPOOL_SIZE) || 4) / 2)),
  LIMITS.queuedHashes,
);

/** Phones differ in how they encode an accent, so the password is normalised. */
function derive(password: string, salt: string, cost: typeof COST, address: string): Promise<Buffer> {
  return hashing.run(
    address,
    () =>
      new Promise((resolve, reject) =>
        scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) => (error ? reject(error) : resolve(key))),
      ),
  );
}

export function assertValidPassword(password: string): void {
  const { length } = [...password];
  if (length < 8 || length > 200) throw new Refused('bad-password');
}

/** `address` is the client's, and gives the hash its turn. */
export async function hashPassword(password: string, address: string): Promise<string> {
  assertValidPassword(password);
  const salt = randomBytes(16).toString('hex');
  const key = await derive(password, salt, COST, address);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('hex')].join('$');
}

/** Names are public, so there is no need to hide by timing whether one exists. */
export async function isPassword(password: string, hash: string | null | undefined, address: string): Promise<boolean> {
  const [, N, r, p, salt, key] = /^scrypt\$(\d+)\$(\d+)\$(\d+)\$(\w+)\$([0-9a-f]{64})$/.exec(hash ?? '') ?? [];
  if (!salt || !key) return false;
  return timingSafeEqual(
    await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) }, address),
    Buffer.from(key, 'hex'),
  );
}

export const hashRecoveryCode = (typed: string): string => hashToken(typed.toLowerCase().replace(/[^a-z0-9]/g, ''));

/** The code to show, and the columns of the player that make it theirs. */
export function newRecoveryCode() {
  const recoveryCode = Array.from({ length: 5 }, () => randomText(4))
    .join('-')
    .toUpperCase();
  return { recoveryCode, columns: { recovery_hash: hashRecoveryCode(recoveryCode), recovery_confirmed: 0 } };
}
