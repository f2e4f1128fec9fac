import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

export const HOW_TO_GET_POSTGRES =
  'Install it (on Debian: apt-get install postgresql), or set POSTGRES_BIN to the folder that holds initdb.';

const DEBIAN = '/usr/lib/postgresql';

/** The folder of PostgreSQL's programs: from the POSTGRES_BIN setting, else Debian's, else on the PATH. */
export function findPostgres(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const folders = env.POSTGRES_BIN ? [env.POSTGRES_BIN] : [...debian, ...(env.PATH ?? '').split(delimiter)];
  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

/** A real PostgreSQL with its default settings and data of its own, reached through a socket in its own folder. */
export async function startPostgres() {
  const bin = findPostgres();
  if (!bin) throw new Error(`PostgreSQL was not found. ${HOW_TO_GET_POSTGRES}`);
  const folder = mkdtempSync(join(tmpdir(), 'senk-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = async (program: string, ...args: string[]) => {
    const child = spawn(join(bin, program), ['-D', 'data', ...args], { ...user, cwd: folder, stdio: 'ignore' });
    const [status] = await once(child, 'exit');
    if (status !== 0) throw new Error(`${program} ${args[0]} failed`);
  };
  const startWith = (flags: string) =>
    run('pg_ctl', 'start', '--wait', '--log=log', '-o', `-k ${folder} -h '' -p 5432 -N 300 ${flags}`);
  const start = () => startWith('');
  /** `immediate` is a crash, from which it recovers at the next start. */
  const stop = (mode: 'fast' | 'immediate') => run('pg_ctl', 'stop', `--mode=${mode}`);
  await run('initdb', '--username=senk', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  await start();
  return {
    folder,
    url: postgresUrl(folder, 'postgres'),
    start,
    startWith,
    stop,
    remove: () => stop('immediate').finally(() => rmSync(folder, { recursive: true, force: true })),
  };
}

export const postgresUrl = (folder: string, database: string): string =>
  `postgres://senk@/${database}?host=${folder}&port=5432`;

export const postgresSocket = (folder: string): string => join(folder, '.s.PGSQL.5432');
