import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashToken, randomText } from '../../src/server/platform/database/ids.ts';
import { openDatabase, type Storage } from '../../src/server/platform/database/open.ts';
import { startPostgres } from '../programs/postgres.ts';

export const DATABASES = ['sqlite', 'postgres'] as const;
export type DatabaseKind = (typeof DATABASES)[number];
export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** An empty database, which goes when the work is done or is interrupted. */
export async function withStorage<Result>(
  kind: DatabaseKind,
  work: (storage: Storage, postgres: Postgres | undefined) => Promise<Result>,
): Promise<Result> {
  const postgres = kind === 'postgres' ? await startPostgres() : undefined;
  const storage = postgres ? { url: postgres.url } : { folder: mkdtempSync(join(tmpdir(), 'senk-bench-')) };
  const remove = async () => ('url' in storage ? postgres?.remove() : rmSync(storage.folder, { recursive: true }));
  const interrupt = () => void remove().finally(() => process.exit(130));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    return await work(storage, postgres);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await remove();
  }
}

export interface Account {
  readonly id: string;
  readonly name: string;
  readonly cookie: string;
}

/** The oldest schema that a release has. The server that opens the data migrates it. */
const RELEASED_SCHEMA = 2;

/** Signed-in accounts, written straight into an empty database, since each sign-up takes a third of a second. */
export async function seedAccounts(storage: Storage, count: number): Promise<Account[]> {
  const db = await openDatabase(storage, RELEASED_SCHEMA);
  const now = Date.now();
  const made = Array.from({ length: count }, () => ({ id: randomText(), token: randomText(32) }));
  await db.transaction().execute(async (trx) => {
    for (let from = 0; from < count; from += 500) {
      const some = made.slice(from, from + 500);
      const players = some.map(({ id }) => ({ id, name: id, name_key: id, created_at: now }));
      const sessions = some.map(({ id, token }) => ({
        token_hash: hashToken(token),
        player_id: id,
        expires_at: now + 1e9,
      }));
      await trx.insertInto('players').values(players).execute();
      await trx.insertInto('sessions').values(sessions).execute();
    }
  });
  await db.destroy();
  return made.map(({ id, token }) => ({ id, name: id, cookie: `senk=${token}` }));
}
