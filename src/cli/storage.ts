import type { Storage } from '../server/platform/database/open.ts';

export const STORAGE_FLAGS = ['data', 'database-url'] as const;
type Flags = Partial<Record<(typeof STORAGE_FLAGS)[number], string>>;

export const folderIn = (flags: Flags, env: NodeJS.ProcessEnv): string => flags.data ?? (env.SENK_DATA || 'senk-data');

/** A flag outranks its variable, and a database URL outranks a data folder. */
export function storageIn(flags: Flags, env: NodeJS.ProcessEnv): Storage {
  const url = flags['database-url'] ?? env.DATABASE_URL;
  return url ? { url } : { folder: folderIn(flags, env) };
}
