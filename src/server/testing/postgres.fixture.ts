// Vitest's global set-up: one real PostgreSQL for the run.

import { startPostgres } from '../../../tools/programs/postgres.ts';

export default async function setUp({ provide }) {
  const postgres = await startPostgres();
  provide('postgres', postgres.folder);
  return postgres.remove;
}
