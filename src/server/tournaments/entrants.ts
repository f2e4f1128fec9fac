// Joining a tournament, leaving it and coming back.

import type { Store } from '../platform/database/store.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { categoryOf, columnOf } from '../players/categories.ts';
import { isInClass } from '../players/classmates.ts';
import { assertIsPerson, isGuest, lockPlayers } from '../players/players.ts';
import {
  entrantsOf,
  isPairingOver,
  lockTournament,
  noSuchTournament,
  type TournamentRow,
  updateEntrants,
} from './rows.ts';

export async function assertMaySee(db: Database, row: TournamentRow, viewer: Player | undefined): Promise<void> {
  const isHidden = row.class_id && row.organiser_id !== viewer?.id && !(await isInClass(db, viewer, row.class_id));
  if (isHidden) throw viewer ? noSuchTournament() : new Refused('signed-out');
}

/** A round robin that has begun has a seat left only if its field is odd: that of the bye. */
async function seatFor(trx: Database, row: TournamentRow): Promise<number | null> {
  if (row.format !== 'round-robin' || row.state === 'open') return null;
  const { length } = await entrantsOf(trx, row.id).select('seat').where('seat', 'is not', null).execute();
  if (length % 2 === 0) throw new Refused('tournament-full', 'This round robin has begun, and has no seat left.');
  return length;
}

async function countEntrants(trx: Database, { id }: TournamentRow) {
  return entrantsOf(trx, id)
    .select(({ fn }) => [
      fn.countAll<number>().as('all'),
      fn.countAll<number>().filterWhere('status', 'in', ['in', 'absent']).as('staying'),
    ])
    .executeTakeFirstOrThrow();
}

/** Also brings back one who left, or was absent. Doing it twice changes nothing. */
export function join(store: Store, id: string, playerId: string): Promise<void> {
  return store.transact(async (trx) => {
    const player = (await lockPlayers(trx, [playerId])).get(playerId);
    const row = await lockTournament(trx, id, store.now());
    await assertMaySee(trx, row, player);
    if (player.name === '' || player.banned_at !== null) throw new Refused('signed-out');
    if (player.confined_to && player.confined_to !== row.class_id) throw new Refused('class-only');
    if (!row.admits_bots) assertIsPerson(player);
    if (row.rated && isGuest(player)) throw new Refused('account-needed');
    if (isPairingOver(row)) throw new Refused('tournament-over');
    const known = await entrantsOf(trx, id).selectAll().where('player_id', '=', playerId).executeTakeFirst();
    if (known?.status === 'removed') throw new Refused('removed');
    const { all, staying } = await countEntrants(trx, row);
    const limit = LIMITS.entrants[row.format];
    // Those who left keep their rows, and must not be able to add them without end.
    if ((!known || known.status === 'left') && (staying >= limit || (!known && all >= 2 * limit)))
      throw new Refused('tournament-full', `This kind of tournament takes ${limit} players.`);
    const entry = { status: 'in', seat: known?.seat ?? (await seatFor(trx, row)) } as const;
    if (known) return void (await updateEntrants(trx, row, entry).where('number', '=', known.number).execute());
    const rating = Math.round(player[columnOf(categoryOf(row), 'rating')]);
    await trx
      .insertInto('entrants')
      .values({ ...entry, tournament_id: id, number: all, player_id: playerId, rating, revision: row.revision })
      .execute();
  });
}

/** A game that the player is in goes on. */
export async function leave(trx: Database, id: string, playerId: string): Promise<void> {
  const row = await lockTournament(trx, id);
  if (row.state === 'finished') return;
  await updateEntrants(trx, row, { status: 'left' })
    .where('player_id', '=', playerId)
    .where('status', '!=', 'removed')
    .execute();
}

const entriesOf = (db: Database, playerId: string) =>
  db
    .selectFrom('entrants')
    .innerJoin('tournaments', 'tournaments.id', 'tournament_id')
    .select(['id', 'class_id'])
    .where('player_id', '=', playerId)
    .orderBy('id');

/** With `isLeft`, only the tournaments of the classes that it picks, where null stands for no class. */
export async function leaveAll(
  trx: Database,
  playerId: string,
  isLeft = (_classId: string | null) => true,
): Promise<void> {
  for (const { id, class_id } of await entriesOf(trx, playerId).where('state', '!=', 'finished').execute())
    if (isLeft(class_id)) await leave(trx, id, playerId);
}

/** For a guest who signs in. Where the account has entered too, or may not, the guest leaves. */
export async function moveEntries(trx: Database, guestId: string, account: Player): Promise<void> {
  const own = await entriesOf(trx, account.id).execute();
  for (const { id } of await entriesOf(trx, guestId).execute()) {
    if (account.confined_to || own.some((entry) => entry.id === id)) await leave(trx, id, guestId);
    else
      await updateEntrants(trx, await lockTournament(trx, id), { player_id: account.id })
        .where('player_id', '=', guestId)
        .execute();
  }
}
