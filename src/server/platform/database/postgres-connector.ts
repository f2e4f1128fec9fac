import { isDeepStrictEqual } from 'node:util';
import pg from 'pg';
import { planTls, splitUrl, type Tls, type TlsPlan } from './postgres-tls.ts';

/** Whether the server answered, and either end turned down the TLS, its absence, or the credentials. */
function isRefusal(error: NodeJS.ErrnoException): boolean {
  if (error instanceof pg.DatabaseError) return error.code?.startsWith('28') === true;
  return !error.syscall && !(error instanceof AggregateError) && !/timeout|terminated/.test(error.message);
}

/** Connects with TLS or without, as the URL allows, and keeps to the way that last worked. */
export class Connector {
  /** All of pg's settings but `ssl`. */
  readonly settings: pg.ClientConfig;
  readonly #plan: () => TlsPlan;
  #tls: Tls;

  constructor(url: string, settings: pg.ClientConfig, env = process.env) {
    const { address, parameters } = splitUrl(url);
    const isDirect = parameters.get('sslnegotiation') === 'direct';
    this.settings = { ...settings, connectionString: address, ...(isDirect && { sslnegotiation: 'direct' }) };
    const isUnixSocket = new pg.Client({ connectionString: address, ssl: true }).host.startsWith('/');
    this.#plan = () => (isUnixSocket ? { attempts: [false] } : planTls(parameters, env));
    this.#tls = this.#plan().attempts[0];
  }

  /** `open` connects with the given `ssl` setting, which it may change. */
  async connect<Client>(open: (ssl: Tls) => Promise<Client>): Promise<Client> {
    const first = this.#tls;
    try {
      return await open(first && { ...first });
    } catch (error) {
      if (!isRefusal(error as Error)) throw error;
      const causes = new Set([(error as Error).message]);
      // Reading the files again also finds a certificate that has been renewed.
      const { attempts, advice } = this.#plan();
      for (const tls of attempts.filter((attempt) => !isDeepStrictEqual(attempt, first))) {
        try {
          const client = await open(tls && { ...tls });
          this.#tls = tls;
          return client;
        } catch (next) {
          causes.add((next as Error).message);
        }
      }
      if (advice && !(error instanceof pg.DatabaseError)) causes.add(advice);
      throw causes.size === 1 ? error : new Error([...causes].join('; '));
    }
  }
}
