// The bots that are online, in the database, where every process sees them. A row counts while it is being renewed.

import { type BotList, type BotOffer, onlineBot } from '../../protocol/bots.ts';
import { isUndamaged } from '../platform/database/damage.ts';
import type { Store } from '../platform/database/store.ts';
import { keptApartFrom } from '../players/blocks.ts';
import { categoryOf } from '../players/categories.ts';
import { PUBLIC_COLUMNS, personOf } from '../players/players.ts';

export const RENEW_OFFER_MS = 4000;
/** So long does the lobby go on listing the bots of a process that has died. */
const OFFER_LIFE_MS = 10_000;
const MAX_SHOWN = 20;

/** The ticket tells one connection's offer from the same bot's next. */
interface Holder {
  readonly playerId: string;
  readonly ticket: string;
}

export async function postOffer({ db, now }: Store, { playerId, ticket }: Holder, offer: BotOffer): Promise<void> {
  const { clock, rule, opening, busy } = offer;
  const row = {
    player_id: playerId,
    ticket,
    initial_ms: clock?.initialMs ?? null,
    increment_ms: clock?.incrementMs ?? null,
    rule,
    opening,
    is_busy: Number(busy),
    renewed_at: now(),
  };
  await db
    .insertInto('online_bots')
    .values(row)
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet(row))
    .execute();
}

/** Returns the tickets of those offers that have not been replaced. */
export async function renewOffers({ db, now }: Store, tickets: readonly string[]): Promise<Set<string>> {
  const renewal = db.updateTable('online_bots').set({ renewed_at: now() }).where('ticket', 'in', tickets);
  return new Set((await renewal.returning('ticket').execute()).map(({ ticket }) => ticket));
}

export async function withdrawOffer({ db }: Store, { playerId, ticket }: Holder): Promise<void> {
  await db.deleteFrom('online_bots').where('player_id', '=', playerId).where('ticket', '=', ticket).execute();
}

/** Those that are free come first, and then the strongest. */
export async function listBots({ db, now }: Store, viewerId = ''): Promise<BotList['bots']> {
  const rows = await db
    .selectFrom('online_bots')
    .innerJoin('players', 'players.id', 'online_bots.player_id')
    .select([...PUBLIC_COLUMNS, 'initial_ms', 'increment_ms', 'rule', 'opening', 'is_busy'])
    .where('renewed_at', '>', now() - OFFER_LIFE_MS)
    .where('name', '!=', '')
    .where('banned_at', 'is', null)
    .where('player_id', 'not in', keptApartFrom(db, viewerId))
    .orderBy('is_busy')
    .orderBy('rating', 'desc')
    .orderBy('created_at')
    .limit(MAX_SHOWN)
    .execute();
  return rows
    .map((row) => ({
      player: personOf(row, now(), categoryOf(row)),
      clock: row.initial_ms === null ? null : { initialMs: row.initial_ms, incrementMs: row.increment_ms ?? 0 },
      rule: row.rule,
      opening: row.opening,
      busy: row.is_busy === 1,
    }))
    .filter(isUndamaged(onlineBot, 'bot'));
}
