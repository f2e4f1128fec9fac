// The very same game, under any symmetry, counts once for an account at each level.

import { createHash } from 'node:crypto';
import { parsePos } from '../../notation/pos.ts';
import type { Claim } from '../../protocol/players.ts';
import { STANDARD_SIZE } from '../../rules/board.ts';
import { canonicalMoves } from '../../rules/symmetry.ts';
import type { Database, Tables } from '../platform/database/tables.ts';

/** Empty for moves that cannot be read. */
export function gameKeyOf({ level, moves }: Pick<Claim, 'level' | 'moves'>): string {
  const parsed = parsePos(moves, STANDARD_SIZE);
  if (!parsed.ok) return '';
  return createHash('sha256')
    .update(`${level} ${canonicalMoves(parsed.moves, STANDARD_SIZE)}`)
    .digest('base64url');
}

const acceptedWins = (db: Database, playerId: string) =>
  db
    .selectFrom('wins')
    .select(['seed', 'level', 'moves'])
    .where('player_id', '=', playerId)
    .where('status', '=', 'accepted');

/** Gives keys to the player's wins that the release before keys accepted. */
export async function addMissingKeys(db: Database, playerId: string): Promise<void> {
  for (const win of await acceptedWins(db, playerId).where('game_key', 'is', null).execute()) {
    await db
      .updateTable('wins')
      .set({ game_key: gameKeyOf(win) })
      .where('player_id', '=', playerId)
      .where('seed', '=', win.seed)
      .where('moves', '=', win.moves)
      .execute();
    // SQLite answers without yielding, and a long history must not hold up live games.
    await new Promise(setImmediate);
  }
}

export async function isRepeat(db: Database, win: Tables['wins']): Promise<boolean> {
  const same = acceptedWins(db, win.player_id).where('game_key', '=', gameKeyOf(win));
  return (await same.executeTakeFirst()) !== undefined;
}
