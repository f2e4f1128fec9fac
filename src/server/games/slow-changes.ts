// What a change to a slow game means for the player who is not there. It is stored in the change's own transaction.

import { DAY_MS, type OnlineGame } from '../../online/fair-play.ts';
import type { NotificationKind } from '../../protocol/push.ts';
import { opponent, SIDES, type Side } from '../../rules/board.ts';
import { sideToAct, stepCount } from '../../rules/opening.ts';
import type { Database } from '../platform/database/tables.ts';
import { assertNotBlocked } from '../players/blocks.ts';
import { queueNotification } from '../players/notifications.ts';
import type { StoredGame } from './store.ts';

/** A deadline is near when a quarter of the time is left, and at most a day. */
export function reminderTime({ slow, game, turnSince }: OnlineGame): number | null {
  if (!slow || game.outcome) return null;
  const moveMs = slow.daysPerMove * DAY_MS;
  return turnSince + moveMs - Math.min(DAY_MS, moveMs / 4);
}

/** Who is to be told of the change, and by what kind of push message, if any. */
function newsOf(before: StoredGame, after: StoredGame, actor: Side | undefined): [Side, NotificationKind?][] {
  const [was, { game }] = [before.state.online.game, after.state.online];
  const { rematch } = after.state;
  if (game.outcome && !was.outcome) return SIDES.filter((side) => side !== actor).map((side) => [side, 'result']);
  if (stepCount(game) > stepCount(was)) return sideToAct(game) === actor ? [] : [[sideToAct(game), 'turn']];
  if (rematch === before.state.rematch) return [];
  if (rematch?.state === 'offered') return [[opponent(rematch.side), 'challenge']];
  const offer = before.state.rematch;
  return rematch?.state === 'declined' && offer?.state === 'offered' && offer.side !== rematch.side
    ? [[offer.side]]
    : [];
}

export async function recordSlowChange(
  trx: Database,
  before: StoredGame,
  after: StoredGame,
  actor: Side | undefined,
  now: number,
): Promise<void> {
  const { id, players, state } = after;
  const remindAt = reminderTime(state.online);
  // A time that has passed is left as it is stored, so that nobody is reminded twice in one turn.
  if (remindAt !== reminderTime(before.state.online) && (remindAt === null || remindAt > now))
    await trx.updateTable('games').set({ remind_at: remindAt }).where('id', '=', id).execute();

  for (const [side, kind] of newsOf(before, after, actor)) {
    const playerId = players[side].id;
    if (kind === 'challenge') await assertNotBlocked(trx, [players.x.id, players.o.id]);
    if (kind) await queueNotification(trx, { playerId, kind, subjectId: id }, now);
    if (!state.online.game.outcome) continue;
    await trx
      .insertInto('unseen_games')
      .values({ player_id: playerId, game_id: id, created_at: now })
      .onConflict((conflict) => conflict.columns(['player_id', 'game_id']).doUpdateSet({ created_at: now }))
      .execute();
  }
}
