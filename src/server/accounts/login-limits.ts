// Limits on making sessions and on guessing secrets. Each way into an account has its own, so that a stranger who
// uses up one cannot close the others to its owner.

import type { FastifyRequest } from 'fastify';
import type { Store } from '../platform/database/store.ts';
import type { Player } from '../platform/database/tables.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { keyOfName } from '../players/names.ts';
import type { PlayerSession } from '../players/sessions.ts';
import { isPassword } from './secrets.ts';

type Limit = readonly [limiter: SharedRateLimiter, key: string];

/** A guess is counted first, so that those sent at once count too. It is refunded unless it was found wrong. */
async function guess(limits: readonly Limit[], isRight: () => Promise<boolean>): Promise<void> {
  const taken: Limit[] = [];
  let isWrong = false;
  try {
    for (const [limiter, key] of limits) {
      if (!(await limiter.take(key))) throw new Refused('too-many-attempts');
      taken.push([limiter, key]);
    }
    isWrong = !(await isRight());
    if (isWrong) throw new Refused('wrong-password');
  } finally {
    if (!isWrong) for (const [limiter, key] of taken) await limiter.refund(key);
  }
}

export class LoginLimits {
  readonly #byAddress: SharedRateLimiter | undefined;
  readonly #byNameAndAddress: SharedRateLimiter;
  readonly #byName: SharedRateLimiter;
  readonly #bySession: SharedRateLimiter;
  readonly #byAccount: SharedRateLimiter;
  readonly #wrongCodes: SharedRateLimiter;

  constructor(store: Store, limitAddresses: boolean) {
    this.#byAddress = limitAddresses ? new SharedRateLimiter(store, 'sessionsPerAddress') : undefined;
    this.#byNameAndAddress = new SharedRateLimiter(store, 'attemptsPerNameAndAddress');
    this.#byName = new SharedRateLimiter(store, 'attemptsPerName');
    this.#bySession = new SharedRateLimiter(store, 'attemptsPerSession');
    this.#byAccount = new SharedRateLimiter(store, 'passwordChecksPerAccount');
    this.#wrongCodes = new SharedRateLimiter(store, 'wrongCodesPerNameAndAddress');
  }

  /** For a request that may start a session. */
  async countSession(request: FastifyRequest): Promise<void> {
    if (this.#byAddress && !(await this.#byAddress.take(request.ip))) throw new Refused('too-fast');
  }

  /** For someone who is not signed in as `name`. Throws unless there is an `account` with that password. */
  checkPassword({ ip }: FastifyRequest, name: string, account: Player | undefined, typed: string): Promise<void> {
    return guess(this.#limitsOn(name, ip, account?.unlocks), () => isPassword(typed, account?.password_hash, ip));
  }

  /** For a signed-in player's own password. */
  checkOwnPassword({ ip }: FastifyRequest, { player, tokenHash }: PlayerSession, typed: string): Promise<void> {
    return guess([[this.#bySession, tokenHash]], async () => {
      if (!(await this.#byAccount.take(player.id))) throw new Refused('too-fast');
      return isPassword(typed, player.password_hash, ip);
    });
  }

  /** A code has 99 random bits and cannot be guessed, so wrong ones never hold up the right one. */
  async refusalOfWrongCode({ ip }: FastifyRequest, name: string): Promise<Refused> {
    return new Refused((await this.#wrongCodes.take(`${ip} ${keyOfName(name)}`)) ? 'wrong-code' : 'too-many-attempts');
  }

  /** After a recovery, so that the guesses at the old password do not lock out the new one. */
  async forgetGuesses({ ip }: FastifyRequest, { name, unlocks }: Player): Promise<void> {
    for (const [limiter, key] of this.#limitsOn(name, ip, unlocks)) await limiter.reset(key);
  }

  /** The tight limit includes the address, so that a stranger elsewhere cannot lock a player out with ten guesses. */
  #limitsOn(name: string, address: string, unlocks = 0): Limit[] {
    const key = keyOfName(name) + (unlocks > 0 ? `\n${unlocks}` : '');
    return [
      [this.#byNameAndAddress, `${address} ${key}`],
      [this.#byName, key],
    ];
  }
}
