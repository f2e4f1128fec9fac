// Finished games, written straight into a database.

import { DEFAULT_TIMEOUTS } from '../../src/online/fair-play.ts';
import { newOnlineGame, step } from '../../src/online/step.ts';
import { POOLS } from '../../src/protocol/pools.ts';
import { sideAt } from '../../src/rules/board.ts';
import { encodeState } from '../../src/server/games/state.ts';
import { openDatabase, type Storage } from '../../src/server/platform/database/open.ts';
import { scriptedPoint } from './scripted-games.ts';

export const PLIES = 39;
const AT_ONCE = 1000;

/** Of a rated game that X won. */
export function finishedState(): string {
  let online = newOnlineGame(POOLS['3+2'], 0, false);
  for (let ply = 0; ply < PLIES; ply++) {
    const move = { type: 'move', side: sideAt(ply), ply, point: scriptedPoint(PLIES, ply), lagMs: 0 } as const;
    const context = { now: 2250 * ply, connected: { x: true, o: true }, timeouts: DEFAULT_TIMEOUTS };
    online = step(online, move, context).online;
  }
  const ratings = { x: { before: 1500, after: 1508 }, o: { before: 1500, after: 1492 } };
  return encodeState({ online, connections: { x: [], o: [] }, ratings });
}

/** Between two players, who have X by turns. `startOf` gives the time at which a game began. */
export async function seedFinishedGames(
  storage: Storage,
  [a, b]: readonly [string, string],
  count: number,
  startOf: (game: number) => number,
): Promise<void> {
  const db = await openDatabase(storage);
  const finished = { rated: 1, paired: 1, version: PLIES, state: finishedState(), result: 'x' } as const;
  await db.transaction().execute(async (trx) => {
    for (let from = 0; from < count; from += AT_ONCE) {
      const rows = Array.from({ length: Math.min(AT_ONCE, count - from) }, (_, index) => {
        const game = from + index;
        const [x_id, o_id] = game % 2 === 0 ? [a, b] : [b, a];
        return {
          ...finished,
          id: `${a}${game}`,
          x_id,
          o_id,
          created_at: startOf(game),
          ended_at: startOf(game) + 90_000,
        };
      });
      await trx.insertInto('games').values(rows).execute();
    }
  });
  await db.destroy();
}
