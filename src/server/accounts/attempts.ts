import type { FastifyRequest } from 'fastify';
import { Allowance, LIMITS } from '../http/limits.ts';
import { Refused } from '../http/refused.ts';
import { keyOfName } from './names.ts';

/** Limits on making sessions and on guessing secrets. */
export class Attempts {
  readonly #limitAddresses: boolean;
  readonly #byAddress = new Allowance(LIMITS.sessionsPerAddress);
  // The tight limit includes the address, so that a stranger cannot lock a player out with ten guesses.
  readonly #byNameAndAddress = new Allowance(LIMITS.attemptsPerNameAndAddress);
  readonly #byName = new Allowance(LIMITS.attemptsPerName);

  constructor(limitAddresses: boolean) {
    this.#limitAddresses = limitAddresses;
  }

  count(request: FastifyRequest): void {
    if (this.#limitAddresses && !this.#byAddress.take(request.ip)) throw new Refused('too-fast');
  }

  /** Runs `check`, which throws for a wrong secret. It is counted first, so that guesses sent at once count too. */
  async guess<Result>(request: FastifyRequest, name: string, check: () => Promise<Result>): Promise<Result> {
    this.count(request);
    const key = keyOfName(name).slice(0, 100);
    const pair = `${request.ip} ${key}`;
    if (!this.#byNameAndAddress.take(pair) || !this.#byName.take(key)) throw new Refused('too-many-attempts');
    const result = await check();
    this.#byNameAndAddress.giveBack(pair);
    this.#byName.giveBack(key);
    return result;
  }
}
