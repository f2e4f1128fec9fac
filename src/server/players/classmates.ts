// Who belongs to a class. An account that a teacher made is confined to it, unless the teacher allows more.

import { prepared } from '../platform/database/prepared.ts';
import type { Database, Player } from '../platform/database/tables.ts';
import { Refused } from '../platform/reporting/refused.ts';

type Member = Pick<Player, 'id' | 'confined_to'>;

const selectClasses = prepared((db, { playerId }: { playerId: string }) => {
  const classes = db.selectFrom('classes').select(['id', 'name', 'teacher_id']);
  const attended = db.selectFrom('pupils').select('class_id').where('player_id', '=', playerId);
  return classes.where('teacher_id', '=', playerId).unionAll(classes.where('id', 'in', attended));
});

/** Those that the player teaches, or is a pupil of. */
export const classesOf = async (db: Database, playerId: string) =>
  (await selectClasses(db, { playerId })).rows
    .map(({ id, name, teacher_id }) => ({ id, name, isTeacher: teacher_id === playerId }))
    .sort((a, b) => a.name.localeCompare(b.name));

export async function isInClass(db: Database, player: Member | undefined, classId: string): Promise<boolean> {
  if (!player) return false;
  return player.confined_to === classId || (await classesOf(db, player.id)).some(({ id }) => id === classId);
}

/** A player counts as their own classmate. */
export async function areClassmates(db: Database, a: Member, b: Member): Promise<boolean> {
  if (a.id === b.id) return true;
  const classIds = a.confined_to ? [a.confined_to] : (await classesOf(db, a.id)).map(({ id }) => id);
  for (const classId of classIds) if (await isInClass(db, b, classId)) return true;
  return false;
}

export async function assertMayMeet(db: Database, a: Member, b: Member): Promise<void> {
  const allows = async ({ confined_to }: Member, other: Member) => !confined_to || isInClass(db, other, confined_to);
  if (!(await allows(a, b)) || !(await allows(b, a))) throw new Refused('class-only');
}
