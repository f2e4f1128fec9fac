import type { TableRow } from '../../protocol/classes.ts';
import { SIDES } from '../../rules/board.ts';
import type { Database } from '../platform/database/tables.ts';
import { type ClassRow, pupilsOf } from './classes.ts';

/** By the games between a class's pupils since it was made, rated or not. Equal scores share a place. */
export async function tableOf(db: Database, { id, created_at }: ClassRow): Promise<TableRow[]> {
  const ids = pupilsOf(db, id).select('player_id');
  const pupils = await db.selectFrom('players').select(['id', 'name']).where('id', 'in', ids).orderBy('name').execute();
  const counts = await db
    .selectFrom('games')
    .select(({ fn }) => ['x_id', 'o_id', 'result', fn.countAll<number>().as('count')])
    .where('x_id', 'in', ids)
    .where('o_id', 'in', ids)
    .where('created_at', '>=', created_at)
    .where('result', '!=', 'aborted')
    .groupBy(['x_id', 'o_id', 'result'])
    .execute();
  const rows = new Map(
    pupils.map(({ id: playerId, name }) => [playerId, { playerId, name, won: 0, drawn: 0, lost: 0 }]),
  );
  for (const game of counts) {
    for (const side of SIDES) {
      const row = rows.get(game[`${side}_id`]);
      if (row) row[game.result === 'draw' ? 'drawn' : game.result === side ? 'won' : 'lost'] += game.count;
    }
  }
  const scored = [...rows.values()]
    .map((row) => ({ ...row, score: row.won + row.drawn / 2 }))
    .sort((a, b) => b.score - a.score);
  return scored.map((row) => ({ ...row, place: 1 + scored.findIndex(({ score }) => score === row.score) }));
}
