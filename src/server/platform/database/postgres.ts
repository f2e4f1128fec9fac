import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { Batches, COMMIT_PACE } from '../jobs/batches.ts';
import { PostgresBus } from './postgres-bus.ts';
import { Connector } from './postgres-connector.ts';
import { splitUrl, type Tls } from './postgres-tls.ts';
import { readClock, SiteClock } from './site-clock.ts';
import type { GameChange, Store } from './store.ts';
import type { Database, Tables } from './tables.ts';

/** A server's query or transaction that takes longer has failed. A dead network gives no other sign. */
const PATIENCE_MS = 5000;
/** The longest that a frozen process can keep rows locked. */
const IDLE_TRANSACTION_MS = 3000;

/** As a query, since a pooler refuses them among a connection's settings. */
const SET_TIMEOUTS = {
  text: `set statement_timeout = ${PATIENCE_MS}; set idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS}`,
  query_timeout: PATIENCE_MS,
};

function clientFor(url: string): pg.Client | undefined {
  try {
    return new pg.Client({ connectionString: splitUrl(url).address, ssl: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_INVALID_URL' || error instanceof URIError) return undefined;
    throw error;
  }
}

/** The address without its password, for messages. */
export function describeUrl(url: string): string {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('the database URL must start with postgres://');
  const client = clientFor(url);
  // A /, ? or # in a password ends the address early, and the rest of the password would be shown as part of it.
  const isCutShort = /^\w+:\/\/[^/@]*:\d*[?#].*@|^\w+:\/\/[^/@]*\/[^?]*@/.test(url);
  if (!client || isCutShort)
    throw new Error('the database URL cannot be read; in its password, write / as %2F, ? as %3F and # as %23');
  return `PostgreSQL at ${client.host}:${client.port}/${client.database}`;
}

const connectorFor = (url: string) =>
  new Connector(url, { connectionTimeoutMillis: PATIENCE_MS, fallback_application_name: 'senk' });

function newPool(connector: Connector, settings: pg.PoolConfig): pg.Pool {
  // pg gives counts and bigints as strings. Ours all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...connector.settings, types, ...settings });
  // A lost connection fails the query that is using it, and the pool makes a new one.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

function impatientPool(connector: Connector, max: number): pg.Pool {
  const timers = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  return newPool(connector, { max, onConnect: (client) => client.query(SET_TIMEOUTS) })
    .on('acquire', (client) => {
      const cut = () => (client as unknown as pg.Client).end();
      timers.set(client, setTimeout(cut, PATIENCE_MS));
    })
    .on('release', (_error, client) => clearTimeout(timers.get(client)));
}

function databaseOn(connector: Connector, pool: pg.Pool): Database {
  const open = (ssl: Tls) => {
    pool.options.ssl = ssl;
    return pool.connect();
  };
  const connecting = { connect: () => connector.connect(open), end: () => pool.end() };
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool: connecting }) });
}

/** With no time limits, for migrations and copies. */
export async function openPostgres(url: string): Promise<Database> {
  const place = describeUrl(url);
  const connector = connectorFor(url);
  const db = databaseOn(connector, newPool(connector, { max: 1 }));
  try {
    await sql`select 1`.execute(db);
    return db;
  } catch (error) {
    await db.destroy();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot use ${place}: ${message || code}`);
  }
}

// A row that is locked is about to change, so it counts as a conflict. Batches then never wait for each other.
const REWRITE_GAMES = `
  with free as materialized (select id from games where id = any($1) for no key update skip locked)
  update games set version = new.version, revision = new.revision, state = new.state, deadline = new.deadline
  from unnest($1::text[], $2::integer[], $3::integer[], $4::text[], $5::bigint[])
    as new (id, version, revision, state, deadline) join free using (id)
  where games.id = any($1) and games.id = new.id and games.revision = new.revision - 1
  returning games.id`;

async function rewriteGames(db: Database, changes: readonly GameChange[]): Promise<boolean[]> {
  const columns = (['id', 'version', 'revision', 'state', 'deadline'] as const).map((name) =>
    changes.map((change) => change[name]),
  );
  const { rows } = await db.executeQuery<{ id: string }>(CompiledQuery.raw(REWRITE_GAMES, columns));
  const stored = new Set(rows.map(({ id }) => id));
  return changes.map(({ id }) => stored.has(id));
}

export async function postgresStore(url: string): Promise<Store> {
  const connector = connectorFor(url);
  const db = databaseOn(connector, impatientPool(connector, 5));
  // One connection each for the lease, the sweep, and the batches of arrivals, reads and writes, so that none ever waits.
  const urgent = databaseOn(connector, impatientPool(connector, 5));
  const rulings = databaseOn(connector, impatientPool(connector, 2));
  const bus = new PostgresBus(connector, PATIENCE_MS);
  const rewrites = new Batches((changes: GameChange[]) => rewriteGames(urgent, changes), COMMIT_PACE.postgres);
  // This machine's own date plays no part.
  const clock = new SiteClock(() => readClock(urgent, sql`(extract(epoch from clock_timestamp()) * 1000)::float8`));
  const store: Store = {
    db,
    urgent,
    isShared: true,
    bus,
    now: clock.now,
    date: clock.date,
    syncClock: clock.sync,
    rewriteGame: (change) => rewrites.add(change),
    transact: (work, lane) => (lane ? rulings : db).transaction().execute(work),
    close: async () => void (await Promise.all([bus.close(), db.destroy(), urgent.destroy(), rulings.destroy()])),
  };
  await Promise.all([store.syncClock(), bus.listen()]);
  return store;
}
