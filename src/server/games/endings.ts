// The one way in which a game ends, and what follows from that. The table `endings` is a transactional outbox: its row
// is written with the ending, and deleted with whatever follows. So that happens once, whichever process dies.

import type { Outcome } from '../../rules/outcome.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, GameRow, Tables } from '../platform/database/tables.ts';
import { log } from '../platform/reporting/log.ts';

export const ENDINGS_MS = 250;
const HANDLED_AT_ONCE = 100;

type Ending = Tables['endings'];

/** What it writes on `trx` is committed exactly once for each ending. If it throws, it gets the same endings again. */
export type EndingHandler = (trx: Database, endings: readonly Ending[]) => Promise<void>;

export const resultOf = ({ winner, reason }: Outcome): NonNullable<GameRow['result']> =>
  winner ?? (reason === 'aborted' ? 'aborted' : 'draw');

/** Call in the transaction that stores the last state and the ratings. Returns false if the game had ended already. */
export async function endGame(trx: Database, id: string, outcome: Outcome, at: number): Promise<boolean> {
  const { numUpdatedRows } = await trx
    .updateTable('games')
    .set({ ended_at: at, result: resultOf(outcome) })
    .where('id', '=', id)
    .where('ended_at', 'is', null)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return false;
  await trx
    .insertInto('endings')
    .values({ game_id: id, ended_at: at, winner: outcome.winner, reason: outcome.reason })
    .execute();
  return true;
}

/** Hands the oldest endings to each of `handlers`. Any process may call this at any moment. */
export async function handleEndings(store: Store, handlers: readonly EndingHandler[]): Promise<void> {
  const oldest = store.db.selectFrom('endings').select('game_id').orderBy('ended_at').limit(HANDLED_AT_ONCE);
  const ids = (await oldest.execute()).map(({ game_id }) => game_id);
  if (ids.length === 0) return;
  await store.transact(async (trx) => {
    // Of two processes that delete the same row, only one gets it back.
    const endings = await trx.deleteFrom('endings').where('game_id', 'in', ids).returningAll().execute();
    for (const handle of handlers) await handle(trx, endings);
  });
}

export const logEndings: EndingHandler = async (_trx, endings) => {
  for (const { game_id, winner, reason } of endings) log.debug({ game: game_id, winner, reason }, 'game ended');
};
