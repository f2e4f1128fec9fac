import { sql } from 'kysely';
import { looksLike, looksLikeLabel, skeletonOf } from '../../online/look-alikes.ts';
import { type Database, isPostgres } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';

export const GUEST_PREFIX = 'Guest#';

/** Blank, or a stand-in for something else. Older accounts may have these, so only a new name is checked for them. */
const PLACEHOLDER = /[\u25cc\u303f\ufffc\ufffd\u{13441}-\u{13446}\u{1d159}]|\u2d7f|\u{16fe4}/u;

/** Any number but that of the migrations' lock. */
const NAMING_LOCK = 0x4e414d45;

const normaliseName = (typed: string): string => typed.normalize('NFKC').trim().replace(/ +/g, ' ');

/** The same for names that differ only in letter case or Unicode form. Going by way of capitals folds ß and ς too. */
export const keyOfName = (typed: string): string =>
  normaliseName(typed).toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');

/** Whether an account could have this name. Control and invisible characters never reach a query. */
export function isName(typed: string): boolean {
  const name = normaliseName(typed);
  return (
    /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]{2,30}$/u.test(name) &&
    /[\p{L}\p{N}]/u.test(name) &&
    !/\p{Default_Ignorable_Code_Point}|\u2800|\p{M}{3}/u.test(name) &&
    !keyOfName(name).startsWith(keyOfName(GUEST_PREFIX))
  );
}

/** The columns of a new name. */
export function parseName(typed: string) {
  const name = normaliseName(typed);
  if (!isName(name) || PLACEHOLDER.test(name)) throw new Refused('bad-name');
  if (looksLikeLabel(name))
    throw new Refused('name-taken', 'That name is how the site shows a guest or a deleted account.');
  return { name, name_key: keyOfName(name), name_skeleton: skeletonOf(name) };
}

/**
 * Refuses a name that is, or looks like, another account's. Call it in the transaction that gives the name. Older
 * accounts may look alike, so a unique index cannot do this, and namings take turns under a lock.
 */
export async function assertNameIsFree(
  trx: Database,
  wanted: ReturnType<typeof parseName>,
  playerId = '',
): Promise<void> {
  if (isPostgres(trx)) await sql`select pg_advisory_xact_lock(${NAMING_LOCK})`.execute(trx);
  const similar = await trx
    .selectFrom('players')
    .select(['name', 'name_key'])
    .where((row) => row.or([row('name_key', '=', wanted.name_key), row('name_skeleton', '=', wanted.name_skeleton)]))
    .where('id', '!=', playerId)
    .execute();
  const holder = similar.find(({ name, name_key }) => name_key === wanted.name_key || looksLike(name, wanted.name));
  if (holder) throw new Refused('name-taken', `The name ${JSON.stringify(holder.name)} is taken.`);
}

/** A guest's name. It may not pass for an account's, and keeps nobody else from having it. */
export async function parseNickname(db: Database, typed: string): Promise<string> {
  const naming = parseName(typed);
  await assertNameIsFree(db, naming);
  return naming.name;
}
