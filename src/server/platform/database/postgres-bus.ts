// Notices between processes, by PostgreSQL's LISTEN and NOTIFY, on a connection of their own.

import pg from 'pg';
import { Batches } from '../jobs/batches.ts';
import { repeat } from '../jobs/repeat.ts';
import { logFault } from '../reporting/log.ts';
import { Bus, type Notice } from './bus.ts';
import type { Connector } from './postgres-connector.ts';
import type { Tls } from './postgres-tls.ts';

const CHECK_MS = 500;
/** A notice is under 120 bytes, and a payload may have 8,000. */
const PACE = { gapMs: 0, most: 60 };

export class PostgresBus extends Bus {
  readonly #connector: Connector;
  readonly #timeoutMs: number;
  readonly #outbox = new Batches((notices: Notice[]) => this.#send(notices), PACE);
  #client: pg.Client | undefined;
  #lastSent: Promise<unknown> = Promise.resolve();
  #stop = async () => {};

  constructor(connector: Connector, timeoutMs: number) {
    super();
    this.#connector = connector;
    this.#timeoutMs = timeoutMs;
  }

  /** Connects, and from now on connects again whenever the connection is lost or silent. */
  async listen(): Promise<void> {
    await this.#connect();
    this.#stop = repeat(() => (this.#client ? this.#ask('select 1') : this.#connect()), CHECK_MS);
  }

  override tellOthers(notice: Notice): void {
    this.#lastSent = this.#outbox.add(notice).catch(logFault);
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
      for (const notice of JSON.parse(payload)) this.hear(notice);
    } catch (error) {
      logFault(error);
    }
  }

  async #send(notices: Notice[]): Promise<undefined[]> {
    await this.#ask("select pg_notify('senk', $1)", JSON.stringify(notices));
    return notices.map(() => undefined);
  }

  async #ask(text: string, ...values: string[]): Promise<void> {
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
