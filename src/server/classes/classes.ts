// Making, changing, joining and deleting classes. Players are locked before their class.

import { type ClassChange, type Homework, homework, MAX_PUPILS } from '../../protocol/classes.ts';
import { randomText } from '../platform/database/ids.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database, Player, Tables } from '../platform/database/tables.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { classesOf, isInClass } from '../players/classmates.ts';
import { assertIsPerson, lockPlayers } from '../players/players.ts';
import { savePlayers } from '../ratings/scores.ts';
import { leaveAll } from '../tournaments/entrants.ts';

export type ClassRow = Tables['classes'];

/** Longer than a tournament's, since it lets one in among children. */
const CODE_LENGTH = 8;

export const noSuchClass = (): Refused => new Refused('not-found', 'There is no such class.');

export const pupilsOf = (db: Database, classId: string) => db.selectFrom('pupils').where('class_id', '=', classId);

export const homeworkOf = (row: ClassRow): Homework | null =>
  homework.safeParse(JSON.parse(row.homework ?? 'null')).data ?? null;

/** To anyone else, a class does not exist. */
export async function requireMember(db: Database, id: string, player: Player): Promise<ClassRow> {
  const row = await db.selectFrom('classes').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row || !(await isInClass(db, player, id))) throw noSuchClass();
  return row;
}

export async function requireTeacher(db: Database, id: string, player: Player): Promise<ClassRow> {
  const row = await requireMember(db, id, player);
  if (row.teacher_id !== player.id) throw new Refused('not-teacher');
  return row;
}

/** Holds the row until the transaction ends. */
export const lockClass = (trx: Database, id: string): Promise<ClassRow> =>
  trx
    .updateTable('classes')
    .set((row) => ({ is_open: row.ref('is_open') }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow(noSuchClass);

async function assertMayAddClass(trx: Database, playerId: string): Promise<void> {
  const player = (await lockPlayers(trx, [playerId])).get(playerId);
  if (player.name === '') throw new Refused('signed-out');
  if (player.confined_to) throw new Refused('class-only');
  assertIsPerson(player);
  if ((await classesOf(trx, playerId)).length >= LIMITS.classes) throw new Refused('too-many-classes');
}

/** A second class of the same name is the first, as when the answer was lost. */
export function createClass(store: Store, teacherId: string, name: string): Promise<string> {
  return store.transact(async (trx) => {
    await assertMayAddClass(trx, teacherId);
    const own = trx.selectFrom('classes').select('id').where('teacher_id', '=', teacherId);
    const same = await own.where('name', '=', name).executeTakeFirst();
    if (same) return same.id;
    const row = {
      id: randomText(),
      code: randomText(CODE_LENGTH),
      teacher_id: teacherId,
      name,
      is_open: 0,
      created_at: store.now(),
    };
    await trx.insertInto('classes').values(row).execute();
    return row.id;
  });
}

async function setOpen(trx: Database, id: string, isOpen: boolean, now: number): Promise<void> {
  const made = async () =>
    (await pupilsOf(trx, id).select('player_id').where('is_made', '=', 1).execute()).map(({ player_id }) => player_id);
  await lockPlayers(trx, await made());
  await trx
    .updateTable('classes')
    .set({ is_open: Number(isOpen) })
    .where('id', '=', id)
    .execute();
  // Again, with any who were added before the class was locked.
  const ids = await made();
  const players = await lockPlayers(trx, ids);
  for (const playerId of ids) {
    players.set({ ...players.get(playerId), confined_to: isOpen ? null : id });
    if (isOpen) continue;
    await leaveAll(trx, playerId, (classId) => classId !== id);
    await trx.deleteFrom('challenges').where('sender_id', '=', playerId).where('listed', '=', 1).execute();
  }
  await savePlayers(trx, players, now);
}

export function changeClass(
  store: Store,
  row: ClassRow,
  { name, isOpen, homework: task, newCode }: ClassChange,
): Promise<void> {
  return store.transact(async (trx) => {
    if (isOpen !== undefined) await setOpen(trx, row.id, isOpen, store.now());
    const text = task && JSON.stringify(task);
    const change = {
      ...(name && { name }),
      ...(newCode && { code: randomText(CODE_LENGTH) }),
      ...(text !== undefined && text !== row.homework && { homework: text, homework_at: store.now() }),
    };
    if (Object.keys(change).length > 0) await trx.updateTable('classes').set(change).where('id', '=', row.id).execute();
  });
}

/** For a pupil with an account of their own. Joining twice changes nothing. */
export function joinClass(store: Store, id: string, player: Player, realName: string): Promise<void> {
  return store.transact(async (trx) => {
    await lockPlayers(trx, [player.id]);
    if (await isInClass(trx, player, id)) return;
    await assertMayAddClass(trx, player.id);
    await lockClass(trx, id);
    if ((await pupilsOf(trx, id).select('player_id').execute()).length >= MAX_PUPILS) throw new Refused('class-full');
    await trx
      .insertInto('pupils')
      .values({ class_id: id, player_id: player.id, real_name: realName, is_made: 0 })
      .execute();
  });
}

/** For a pupil with an account of their own, which stays as it is. */
export function leaveClass(store: Store, id: string, playerId: string): Promise<void> {
  return store.transact(async (trx) => {
    await trx.deleteFrom('pupils').where('class_id', '=', id).where('player_id', '=', playerId).execute();
    await leaveAll(trx, playerId, (classId) => classId === id);
  });
}

/** The real names go. The accounts stay, and those that were confined stay so, to one another. */
export async function deleteClass(trx: Database, id: string): Promise<void> {
  await lockClass(trx, id);
  await trx.deleteFrom('pupils').where('class_id', '=', id).execute();
  await trx.deleteFrom('classes').where('id', '=', id).execute();
}

const taughtBy = (db: Database, playerId: string) =>
  db.selectFrom('classes').selectAll().where('teacher_id', '=', playerId).execute();

/** For an account that is deleted. */
export async function forgetClasses(trx: Database, playerId: string): Promise<void> {
  for (const { id } of await taughtBy(trx, playerId)) await deleteClass(trx, id);
  await trx.deleteFrom('pupils').where('player_id', '=', playerId).execute();
}

/** For a player's download. Real names are in the teacher's alone. */
export async function exportClasses(db: Database, playerId: string) {
  const taught = await taughtBy(db, playerId);
  const classes = [];
  for (const { id, name } of await classesOf(db, playerId)) {
    const row = taught.find((own) => own.id === id);
    const pupils = pupilsOf(db, id)
      .innerJoin('players', 'players.id', 'player_id')
      .select(['name', 'real_name as realName']);
    classes.push({ id, name, ...(row && { homework: homeworkOf(row), pupils: await pupils.execute() }) });
  }
  return classes;
}
