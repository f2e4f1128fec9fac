import { existsSync, readdirSync } from 'node:fs';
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
