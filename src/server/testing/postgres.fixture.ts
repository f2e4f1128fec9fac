// Vitest's global set-up: one real PostgreSQL for the run, reached through a socket in its own folder.

import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findPostgres } from '../../../scripts/postgres.ts';

export default function setUp({ provide }) {
  const bin = findPostgres();
  if (!bin) throw new Error('PostgreSQL was not found');
  const folder = mkdtempSync(join(tmpdir(), 'senk-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(join(bin, program), ['-D', 'data', ...args], { ...user, cwd: folder, stdio: 'ignore' });
  run('initdb', '--username=senk', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  run('pg_ctl', 'start', '--wait', '--log=log', '-o', `-k ${folder} -h '' -p 5432 -N 300`);
  provide('postgres', folder);
  return () => {
    run('pg_ctl', 'stop', '--mode=immediate');
    rmSync(folder, { recursive: true, force: true });
  };
}
