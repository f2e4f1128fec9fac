// What each pupil has done in the last seven days, for their teacher.

import { LEVELS } from '../../engine/levels.ts';
import { DAY_MS } from '../../online/fair-play.ts';
import { MISTAKES, type Mistake, mistakesIn } from '../../online/mistakes.ts';
import type { PupilWeek } from '../../protocol/classes.ts';
import { SIDES } from '../../rules/board.ts';
import { stateOf } from '../games/state.ts';
import type { Store } from '../platform/database/store.ts';
import type { Database } from '../platform/database/tables.ts';
import { type ClassRow, homeworkOf, pupilsOf } from './classes.ts';

const WEEK_MS = 7 * DAY_MS;
/** Mistakes are looked for in this many of a pupil's latest games. */
const GAMES_READ = 10;
const MAX_REMEMBERED = 10_000;
/** The version of a solved puzzle's entry: see `web/puzzles/entries.ts`. */
const SOLVED = 3;

/** By game and side, oldest first. */
const remembered = new Map<string, Mistake[]>();

async function gamesSince(db: Database, playerId: string, since: number) {
  const games = [];
  for (const side of SIDES) {
    const own = db.selectFrom('games').select(['id', 'ended_at']).where(`${side}_id`, '=', playerId);
    const rows = await own.where('ended_at', '>', since).where('result', '!=', 'aborted').execute();
    games.push(...rows.map((row) => ({ ...row, side })));
  }
  return games.sort((a, b) => Number(b.ended_at) - Number(a.ended_at));
}

async function repeatedMistakes(
  db: Database,
  games: Awaited<ReturnType<typeof gamesSince>>,
): Promise<PupilWeek['mistakes']> {
  const made: Mistake[] = [];
  for (const { id, side } of games.slice(0, GAMES_READ)) {
    let mistakes = remembered.get(id + side);
    if (!mistakes) {
      const game = stateOf(
        await db.selectFrom('games').select(['id', 'state']).where('id', '=', id).executeTakeFirstOrThrow(),
      )?.online.game;
      mistakes = game ? mistakesIn(game, side) : [];
      const [oldest = ''] = remembered.set(id + side, mistakes).keys();
      if (remembered.size > MAX_REMEMBERED) remembered.delete(oldest);
      // A class's games must not hold up live ones.
      await new Promise(setImmediate);
    }
    made.push(...mistakes);
  }
  return MISTAKES.map((kind) => ({ kind, games: made.filter((other) => other === kind).length }))
    .filter((mistake) => mistake.games > 1)
    .sort((a, b) => b.games - a.games);
}

/** An entry's sequence number starts from the time at which it reached the server. */
async function progressOf(db: Database, row: ClassRow, playerId: string, since: number) {
  const entries = await db
    .selectFrom('progress')
    .select(['key', 'version', 'sequence'])
    .where('player_id', '=', playerId)
    .execute();
  const keys = new Set(entries.map(({ key }) => key));
  const solved = entries.filter(({ key, version }) => key.startsWith('puzzle.') && version === SOLVED);
  const task = homeworkOf(row);
  const sinceSet = task && 'theme' in task ? solved.filter(({ sequence }) => sequence >= Number(row.homework_at)) : [];
  return {
    rung: LEVELS.findLastIndex((level) => SIDES.some((side) => keys.has(`beat.${level}.${side}`))) + 1,
    puzzles: solved.filter(({ sequence }) => sequence > since).length,
    guides: entries.filter(({ key, sequence }) => key.startsWith('guide.') && sequence > since).length,
    hasFinishedGuide: task !== null && 'guide' in task && keys.has(`guide.${task.guide}`),
    solvedIds: sinceSet.map(({ key }) => key.slice('puzzle.'.length)),
  };
}

export async function weekOf({ db, now }: Store, row: ClassRow): Promise<PupilWeek[]> {
  const since = now() - WEEK_MS;
  const pupils = await pupilsOf(db, row.id)
    .innerJoin('players', 'players.id', 'player_id')
    .select(['id', 'name', 'real_name', 'is_made'])
    .execute();
  const week = [];
  for (const { id, name, real_name, is_made } of pupils.sort((a, b) => a.real_name.localeCompare(b.real_name))) {
    const games = await gamesSince(db, id, since);
    const session = await db
      .selectFrom('sessions')
      .select('player_id')
      .where('player_id', '=', id)
      .limit(1)
      .executeTakeFirst();
    week.push({
      playerId: id,
      name,
      realName: real_name,
      isMade: is_made === 1,
      isSignedIn: session !== undefined,
      games: games.length,
      mistakes: await repeatedMistakes(db, games),
      ...(await progressOf(db, row, id, since)),
    });
    await new Promise(setImmediate);
  }
  return week;
}
