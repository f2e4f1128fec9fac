// Messages between processes, by PostgreSQL's LISTEN and NOTIFY, on a connection of their own.

import pg from 'pg';
import { Batcher } from '../jobs/batcher.ts';
import { repeat } from '../jobs/repeat.ts';
import type { MachineTime } from '../jobs/time.ts';
import { logFault } from '../reporting/log.ts';
import { Bus, type BusMessage } from './bus.ts';
import type { Connector } from './postgres-connector.ts';
import type { Tls } from './postgres-tls.ts';

const CHECK_MS = 500;
/** A message is under 120 bytes, and a payload may have 8,000. */
const BATCHING = { maxGapMs: 0, maxItems: 60 };

export class PostgresBus extends Bus {
  readonly #connector: Connector;
  readonly #timeoutMs: number;
  readonly #outgoing: Batcher<BusMessage, undefined>;
  #client: pg.Client | undefined;
  #lastSent: Promise<unknown> = Promise.resolve();
  #stop = async () => {};

  constructor(connector: Connector, timeoutMs: number, time: MachineTime) {
    super();
    this.#connector = connector;
    this.#timeoutMs = timeoutMs;
    this.#outgoing = new Batcher((messages) => this.#send(messages), BATCHING, time);
  }

  /** Connects, and from now on connects again whenever the connection is lost or silent. */
  async listen(): Promise<void> {
    await this.#connect();
    this.#stop = repeat(() => (this.#client ? this.#query('select 1') : this.#connect()), CHECK_MS);
  }

  override publishToOthers(message: BusMessage): void {
    this.#lastSent = this.#outgoing.add(message).catch(logFault);
  }

  async close(): Promise<void> {
    await this.#stop();
    await this.#lastSent;
    await this.#client?.end();
  }

  async #connect(): Promise<void> {
    this.#client = await this.#connector.connect((ssl) => this.#open(ssl));
  }

  async #open(ssl: Tls): Promise<pg.Client> {
    const client = new pg.Client({ ...this.#connector.settings, ssl, query_timeout: this.#timeoutMs });
    client.on('error', () => {});
    try {
      await client.connect();
      const [{ pid }] = (await client.query('select pg_backend_pid() as pid')).rows;
      client.on('notification', ({ processId, payload = '' }) => processId !== pid && this.#receive(payload));
      await client.query('listen senk');
      return client;
    } catch (error) {
      void client.end();
      throw error;
    }
  }

  #receive(payload: string): void {
    try {
      for (const message of JSON.parse(payload)) this.dispatch(message);
    } catch (error) {
      logFault(error);
    }
  }

  async #send(messages: BusMessage[]): Promise<undefined[]> {
    await this.#query("select pg_notify('senk', $1)", JSON.stringify(messages));
    return messages.map(() => undefined);
  }

  async #query(text: string, ...values: string[]): Promise<void> {
    const client = this.#client;
    try {
      await client?.query(text, values);
    } catch (error) {
      if (this.#client === client) this.#client = undefined;
      void client?.end();
      throw error;
    }
  }
}
