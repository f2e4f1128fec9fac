import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Database, Tables } from './tables.ts';

/** Any number will do, as long as every Senk uses the same. */
const OWNER_LOCK = 0x53454e4b;

/** The address without its password, for messages. */
export function describeUrl(url: string): string {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('the database URL must start with postgres://');
  const { host, port, database } = new pg.Client({ connectionString: url });
  return `PostgreSQL at ${host}:${port}/${database}`;
}

export async function openPostgres(url: string): Promise<Database> {
  const place = describeUrl(url);
  // pg gives counts and bigints as strings. Ours all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, types, max: 8, connectionTimeoutMillis: 5000 });
  // A lost connection fails the query that is using it, and the pool makes a new one.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  // Presence and pairing live in one process, so a second one would end games wrongly.
  const owner = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 }).on('error', () => {});
  try {
    await owner.connect();
    // The lock of a process that was just killed takes a moment to go.
    await owner.query(`set lock_timeout = 2000; select pg_advisory_lock(${OWNER_LOCK})`);
  } catch (error) {
    await owner.end();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot use ${place}: ${code === '55P03' ? 'another process holds it' : message || code}`);
  }
  const end = async () => void (await Promise.all([pool.end(), owner.end()]));
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: { connect: () => pool.connect(), end } as pg.Pool }),
  });
}
