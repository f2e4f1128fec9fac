import type { FastifyRequest } from 'fastify';
import { SharedAllowance } from '../cluster/allowances.ts';
import type { Store } from '../database/store.ts';
import { Refused } from '../http/refused.ts';
import { keyOfName } from './names.ts';

/** Limits on making sessions and on guessing secrets. */
export class Attempts {
  readonly #byAddress: SharedAllowance | undefined;
  // The tight limit includes the address, so that a stranger cannot lock a player out with ten guesses.
  readonly #byNameAndAddress: SharedAllowance;
  readonly #byName: SharedAllowance;

  constructor(store: Store, limitAddresses: boolean) {
    this.#byAddress = limitAddresses ? new SharedAllowance(store, 'sessionsPerAddress') : undefined;
    this.#byNameAndAddress = new SharedAllowance(store, 'attemptsPerNameAndAddress');
    this.#byName = new SharedAllowance(store, 'attemptsPerName');
  }

  async count(request: FastifyRequest): Promise<void> {
    if (this.#byAddress && !(await this.#byAddress.take(request.ip))) throw new Refused('too-fast');
  }

  /** Runs `check`, which throws for a wrong secret. It is counted first, so that guesses sent at once count too. */
  async guess<Result>(request: FastifyRequest, name: string, check: () => Promise<Result>): Promise<Result> {
    await this.count(request);
    const key = keyOfName(name);
    const pair = `${request.ip} ${key}`;
    if (!(await this.#byNameAndAddress.take(pair)) || !(await this.#byName.take(key)))
      throw new Refused('too-many-attempts');
    const result = await check();
    await this.#byNameAndAddress.giveBack(pair);
    await this.#byName.giveBack(key);
    return result;
  }
}
