// The accounts that a teacher makes. Their names say nothing of the real ones.

import { randomInt } from 'node:crypto';
import { type Card, MAX_PUPILS } from '../../protocol/classes.ts';
import { type ClassRow, lockClass, pupilsOf } from '../classes/classes.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { assertNameIsFree, keyOfName, parseName } from '../players/names.ts';
import { endSessions } from './lifecycle.ts';
import { hashPassword } from './secrets.ts';

/** Creole words with no accents, which any keyboard has. The names are short, so that a projector shows their digits. */
const NAME_WORDS =
  `Pijon Ranmye Dofen Lanbi Zetwal Sitwon Kokoye Zaboka Anana Papay Seriz Bambou Palmis Mapou Tanbou Gita
  Banjo Kanot Lalin Zekla Kanna Melon Kajou Pwason Gwayav Vetive Kasav Siwo`.split(/\s+/);
const PASSWORD_WORDS =
  `mango lapli diri pwa mayi kafe sik pen tab liv kay bato lari jaden pye tant plaj sab van nwaj dlo dife
  rat chat poul kana lapen chwal zwazo krab balon kreyon sak soulye chapo mont radyo foto mizik dans chante kouri naje vole monte
  desann lendi madi samdi dimanch maten midi wouj ble blan nwa gri piti gwo dous cho fre lou vit`.split(/\s+/);

const anyOf = (words: readonly string[]): string => words[randomInt(words.length)] ?? '';

/** One of 3.7 million. The limits on guessing make that enough. */
async function newPassword(address: string) {
  const password = `${anyOf(PASSWORD_WORDS)}${anyOf(PASSWORD_WORDS)}${randomInt(100, 1000)}`;
  return { password, hash: await hashPassword(password, address) };
}

/** The number grows as names turn out to be taken. */
async function freeName(trx: Database): Promise<ReturnType<typeof parseName>> {
  for (let tries = 0; ; tries++) {
    const naming = parseName(anyOf(NAME_WORDS) + randomInt(10, 100 * 10 ** (tries >> 2)));
    try {
      await assertNameIsFree(trx, naming);
      return naming;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }
}

/** Each pupil of the class stands for one line that has their name. So a list that is sent twice adds nobody twice. */
export async function namesToAdd(db: Database, classId: string, names: readonly string[]): Promise<string[]> {
  const known = (await pupilsOf(db, classId).select('real_name').execute()).map(({ real_name }) =>
    keyOfName(real_name),
  );
  const room = MAX_PUPILS - known.length;
  const added = names.filter((name) => {
    const index = known.indexOf(keyOfName(name));
    return index < 0 || !known.splice(index, 1);
  });
  if (added.length > room) throw new Refused('class-full');
  return added;
}

/** `wanted` is how many of `names` were new a moment ago. */
export async function addPupils(
  store: Store,
  { id }: ClassRow,
  names: readonly string[],
  wanted: number,
  address: string,
): Promise<Card[]> {
  const passwords: Awaited<ReturnType<typeof newPassword>>[] = [];
  // Two at a time, which leaves the pupils who are signing in from the same address their turns.
  while (passwords.length < wanted)
    passwords.push(...(await Promise.all([newPassword(address), newPassword(address)])));
  return store.transact(async (trx) => {
    const { is_open } = await lockClass(trx, id);
    const cards: Card[] = [];
    for (const realName of await namesToAdd(trx, id, names)) {
      const { password, hash } = passwords.pop() ?? {};
      if (!password) throw new Refused('unavailable', 'The class changed meanwhile. Send the list again.');
      const [playerId, naming] = [randomText(), await freeName(trx)];
      const account = {
        id: playerId,
        ...naming,
        password_hash: hash,
        recovery_confirmed: 1,
        confined_to: is_open ? null : id,
      };
      await trx
        .insertInto('players')
        .values({ ...account, created_at: store.now(), created_on: store.date() })
        .execute();
      await trx
        .insertInto('pupils')
        .values({ class_id: id, player_id: playerId, real_name: realName, is_made: 1 })
        .execute();
      cards.push({ playerId, realName, name: naming.name, password });
    }
    return cards;
  });
}

export async function requirePupil(db: Database, { id }: ClassRow, playerId: string) {
  const pupil = pupilsOf(db, id)
    .innerJoin('players', 'players.id', 'player_id')
    .select(['player_id', 'name', 'real_name', 'is_made']);
  return pupil
    .where('player_id', '=', playerId)
    .executeTakeFirstOrThrow(() => new Refused('not-found', 'The class has no such pupil.'));
}

/** Refuses them all, unless the teacher made each. */
export async function requireMade(db: Database, row: ClassRow, playerIds: readonly string[]) {
  const pupils = [];
  for (const playerId of new Set(playerIds)) pupils.push(await requirePupil(db, row, playerId));
  if (pupils.some(({ is_made }) => !is_made)) throw new Refused('own-account');
  return pupils;
}

export const unlock = (db: Database, playerId: string) =>
  db
    .updateTable('players')
    .set((player) => ({ unlocks: player('unlocks', '+', 1) }))
    .where('id', '=', playerId);

/** Whoever knew the old password is signed out, and a recovery code that they made is void. */
export async function resetPupil(
  store: Store,
  pupil: Awaited<ReturnType<typeof requirePupil>>,
  address: string,
): Promise<Card> {
  const { player_id: playerId, name, real_name: realName } = pupil;
  const { password, hash } = await newPassword(address);
  await unlock(store.db, playerId)
    .set({ password_hash: hash, recovery_hash: null, recovery_confirmed: 1 })
    .where('name', '!=', '')
    .execute();
  await endSessions(store, playerId);
  return { playerId, realName, name, password };
}
