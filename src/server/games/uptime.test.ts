import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { openDatabase } from '../database/open.ts';
import { Uptime } from './uptime.ts';

test('a database that reads but does not write is an outage, which a second one does not cut short', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'senk-data-'));
  const db = await openDatabase({ folder });
  vi.setSystemTime(100_000);
  const uptime = await Uptime.load(db);
  const beatAt = (now) => {
    vi.setSystemTime(now);
    return uptime.noteAlive(true);
  };
  await beatAt(100_000);
  uptime.noteForgiven(100_000);

  await sql`pragma query_only = on`.execute(db);
  for (const now of [101_000, 102_000, 103_000]) await expect(beatAt(now)).rejects.toThrow('readonly');
  await sql`pragma query_only = off`.execute(db);
  await beatAt(104_000);
  expect(uptime.outage(104_000)).toEqual({ from: 100_000, to: 104_000 });
  await beatAt(110_000);
  expect(uptime.outage(110_000)).toEqual({ from: 100_000, to: 110_000 });
  await db.destroy();
  rmSync(folder, { recursive: true });
});
