import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { Batcher, COMMIT_BATCHING } from '../jobs/batcher.ts';
import type { MachineTime } from '../jobs/time.ts';
import { PostgresBus } from './postgres-bus.ts';
import { Connector } from './postgres-connector.ts';
import { splitUrl, type Tls } from './postgres-tls.ts';
import { readClock, SiteClock } from './site-clock.ts';
import type { GameChange, Store } from './store.ts';
import { GAME_CHANGE_COLUMNS } from './store.ts';
import type { Database, Tables } from './tables.ts';

/** A server's query or transaction that takes longer has failed. A dead network gives no other sign. */
const TIMEOUT_MS = 5000;
/** The longest that a frozen process can keep rows locked. */
const IDLE_TRANSACTION_MS = 3000;

/** As a query, since a pooler refuses them among a connection's settings. */
const SET_TIMEOUTS = {
  text: `set statement_timeout = ${TIMEOUT_MS}; set idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS}`,
  query_timeout: TIMEOUT_MS,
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
  new Connector(url, { connectionTimeoutMillis: TIMEOUT_MS, fallback_application_name: 'senk' });

function newPool(connector: Connector, settings: pg.PoolConfig): pg.Pool {
  // pg gives counts and bigints as strings. Ours all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...connector.settings, types, ...settings });
  // A lost connection fails the query that is using it, and the pool makes a new one.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

function poolWithTimeouts(connector: Connector, max: number): pg.Pool {
  const timers = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  return newPool(connector, { max, onConnect: (client) => client.query(SET_TIMEOUTS) })
    .on('acquire', (client) => {
      const cut = () => (client as unknown as pg.Client).end();
      timers.set(client, setTimeout(cut, TIMEOUT_MS));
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

const TYPED_COLUMNS = Object.entries({ id: 'text', ...GAME_CHANGE_COLUMNS }) as [keyof GameChange, string][];
const ASSIGNMENTS = Object.keys(GAME_CHANGE_COLUMNS).map((name) => `${name} = new.${name}`);

// A row that is locked is about to change, so it counts as a conflict. Batches then never wait for each other.
const UPDATE_GAMES = `
  with free as materialized (select id from games where id = any($1) for no key update skip locked)
  update games set ${ASSIGNMENTS.join()}
  from unnest(${TYPED_COLUMNS.map(([, type], index) => `$${index + 1}::${type}[]`).join()})
    as new (${TYPED_COLUMNS.map(([name]) => name).join()}) join free using (id)
  where games.id = any($1) and games.id = new.id and games.revision = new.revision - 1
  returning games.id`;

async function updateGames(db: Database, changes: readonly GameChange[]): Promise<boolean[]> {
  const columns = TYPED_COLUMNS.map(([name]) => changes.map((change) => change[name]));
  const { rows } = await db.executeQuery<{ id: string }>(CompiledQuery.raw(UPDATE_GAMES, columns));
  const stored = new Set(rows.map(({ id }) => id));
  return changes.map(({ id }) => stored.has(id));
}

export async function postgresStore(url: string, machineTime: MachineTime): Promise<Store> {
  const connector = connectorFor(url);
  const db = databaseOn(connector, poolWithTimeouts(connector, 5));
  // One connection each for the lease, the sweep, and the batches of new sockets, reads and writes, so that none ever waits.
  const priorityDb = databaseOn(connector, poolWithTimeouts(connector, 5));
  const priorityTransactions = databaseOn(connector, poolWithTimeouts(connector, 2));
  const bus = new PostgresBus(connector, TIMEOUT_MS, machineTime);
  const updates = new Batcher(
    (changes: GameChange[]) => updateGames(priorityDb, changes),
    COMMIT_BATCHING.postgres,
    machineTime,
  );
  // This machine's own date plays no part.
  const clock = new SiteClock(
    () => readClock(priorityDb, sql`(extract(epoch from clock_timestamp()) * 1000)::float8`),
    machineTime.monotonic,
  );
  const store: Store = {
    db,
    priorityDb,
    isShared: true,
    bus,
    machineTime,
    now: clock.now,
    date: clock.date,
    syncClock: clock.sync,
    saveGame: (change) => updates.add(change),
    transact: (work, options) => (options?.priority ? priorityTransactions : db).transaction().execute(work),
    close: async () =>
      void (await Promise.all([bus.close(), db.destroy(), priorityDb.destroy(), priorityTransactions.destroy()])),
  };
  await Promise.all([store.syncClock(), bus.listen()]);
  return store;
}
