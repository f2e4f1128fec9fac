// Slow games in play, written straight into the database.

import { sql } from 'kysely';
import { DAY_MS, DEFAULT_TIMEOUTS } from '../../src/online/fair-play.ts';
import { newSlowGame, step } from '../../src/online/step.ts';
import { sideAt } from '../../src/rules/board.ts';
import { reminderTime } from '../../src/server/games/slow-changes.ts';
import { changeOf, deadlineOf } from '../../src/server/games/store.ts';
import { openDatabase, type Storage } from '../../src/server/platform/database/open.ts';
import { isPostgres } from '../../src/server/platform/database/tables.ts';
import { showProgress } from '../../tools/progress.ts';
import { scriptedPoint } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';

export const GAMES_EACH = 10;
const PLIES = 20;
const DAYS = 3;
const AT_ONCE = 500;

function gameInPlay() {
  let online = newSlowGame({ daysPerMove: DAYS, downtimeMs: 0 }, 0);
  for (let ply = 0; ply < PLIES; ply++) {
    const move = { type: 'move', side: sideAt(ply), ply, point: scriptedPoint(2 * PLIES, ply), lagMs: 0 } as const;
    online = step(online, move, { now: 0, connected: { x: false, o: false }, timeouts: DEFAULT_TIMEOUTS }).online;
  }
  return online;
}

/** The first account has the first `GAMES_EACH`, and the others share the rest. Their last moves are spread over two days. */
export async function seedSlowGames(storage: Storage, accounts: readonly Account[], count: number): Promise<void> {
  const db = await openDatabase(storage);
  const [now, played] = [Date.now(), gameInPlay()];
  const other = (index: number) => accounts[1 + (index % (accounts.length - 1))]?.id ?? '';
  const rowOf = (index: number) => {
    const at = now - Math.round((2 * DAY_MS * index) / count);
    const online = { ...played, at, turnSince: at };
    const state = { online, connections: { x: [], o: [] } };
    return {
      ...changeOf({
        id: `slow${index}`,
        version: PLIES,
        revision: PLIES,
        deadline: deadlineOf(online, DEFAULT_TIMEOUTS),
        state,
      }),
      x_id: index < GAMES_EACH ? (accounts[0]?.id ?? '') : other(index + 1),
      o_id: other(index),
      rated: 1,
      paired: 0,
      created_at: at,
      created_on: at,
      days: DAYS,
      remind_at: reminderTime(online),
    };
  };
  for (let from = 0; from < count; from += AT_ONCE) {
    showProgress(`storing ${count} slow games`, from / count);
    const rows = Array.from({ length: Math.min(AT_ONCE, count - from) }, (_, index) => rowOf(from + index));
    await db.insertInto('games').values(rows).execute();
  }
  // As autovacuum would have, on a site that grew by itself.
  if (isPostgres(db)) await sql`vacuum analyze`.execute(db);
  await db.destroy();
}
