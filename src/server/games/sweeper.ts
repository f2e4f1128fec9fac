// Ends the games whose deadline has passed, whether or not anyone is connected.

import type { Database } from '../database/tables.ts';
import type { Rooms } from './rooms.ts';
import type { Uptime } from './uptime.ts';

export const SWEEP_MS = 100;

export async function sweep(db: Database, rooms: Rooms, uptime: Uptime): Promise<void> {
  const live = db.selectFrom('games').select('id').where('deadline', 'is not', null);
  let due = await live.where('deadline', '<=', Date.now()).execute();
  // With nobody connected there is no clock worth a write to disk.
  await uptime.noteAlive(!rooms.isEmpty());
  // After an outage, every game has its times put right.
  const { to } = uptime.outage(Date.now());
  if (!uptime.isForgiven) due = await live.execute();
  await Promise.all([...new Set([...due.map(({ id }) => id), ...rooms.unsure()])].map((id) => rooms.tick(id)));
  uptime.noteForgiven(to);
}
