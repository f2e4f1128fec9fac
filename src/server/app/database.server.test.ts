// The storage layer, in this process.

import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../tools/random.ts';
import { loadGames } from '../games/store.ts';
import { runAccountCommand } from '../operator/account-commands.ts';
import { Janitor } from '../operator/janitor.ts';
import { migrate, readVersion, SCHEMA_VERSION } from '../platform/database/migrations.ts';
import { openDatabase, openStore } from '../platform/database/open.ts';
import { openPostgres } from '../platform/database/postgres.ts';
import { openSqlite, sqliteFile } from '../platform/database/sqlite.ts';
import { assertNameIsFree, parseName } from '../players/names.ts';
import { findAccount, lockPlayers } from '../players/players.ts';
import { loadMe } from '../profiles/me.ts';
import { readLeaderboard } from '../ratings/leaderboards.ts';
import { savePlayers } from '../ratings/scores.ts';
import { IS_POSTGRES, newStorage } from '../testing/site.fixture.ts';

const account = (id, more) => ({ id, name: id, name_key: id, created_at: 1, ...more });

const FIRST_STATE = `{"online":{"game":{"size":15,"moves":"h8i9","clock":null,"drawOffer":null,"outcome":null},"at":5,
  "meetBy":null,"turnSince":5,"away":{"x":null,"o":null},"offerFrom":{"x":0,"o":0},"lagQuota":{"x":3000,"o":3000},"abortedBy":null}}`;

describe.concurrent('the database', () => {
  test('of version 1 keeps its games, results and standings', async () => {
    const storage = await newStorage();
    const old = IS_POSTGRES ? await openPostgres(storage.url) : (await openSqlite(sqliteFile(storage.folder))).db;
    await migrate(old, 1);
    const standing = {
      rating: 1700.4,
      deviation: 60,
      rated_at: Date.now(),
      points: 40,
      best_points: 30,
      best_moves: 12,
    };
    for (const row of [account('ana', standing), account('bob')]) await old.insertInto('players').values(row).execute();
    const game = { x_id: 'ana', o_id: 'bob', rated: 1, paired: 0, version: 4, state: FIRST_STATE, created_at: 1 };
    for (const [id, result] of ['x', 'x', 'draw', 'aborted', null].entries())
      await old
        .insertInto('games')
        .values({ ...game, id: `g${id}`, result, ended_at: result && 9 })
        .execute();
    const unmet = FIRST_STATE.replace('h8i9', '').replace('"meetBy":null', '"meetBy":600005');
    await old
      .insertInto('games')
      .values({ ...game, id: 'g5', state: unmet })
      .execute();
    await old.destroy();

    const store = await openStore(storage);
    await new Janitor(store).cleanUp();
    expect(await store.db.selectFrom('players').selectAll().orderBy('id').execute()).toMatchObject([
      { games: 4, x_won: 2, x_drawn: 1, x_lost: 0, o_won: 0, rating: 1700.4 },
      { games: 4, o_lost: 2, o_drawn: 1, x_lost: 0 },
    ]);
    for (const board of ['best', 'points'])
      expect((await readLeaderboard(store, board)).top).toMatchObject([{ name: 'ana', rating: 1700, points: 40 }]);
    expect(await loadGames(store.db, ['g4'], store.now())).toMatchObject([
      { version: 4, state: { connections: { x: [], o: [] }, online: { game: { moves: [112, 98] } } } },
    ]);
    const inPlay = store.db.selectFrom('games').select(['plies', 'meet_by']).where('ended_at', 'is', null);
    expect(await inPlay.orderBy('id').execute()).toEqual([
      { plies: null, meet_by: null },
      { plies: 0, meet_by: 600_005 },
    ]);
    await store.close();
  });

  test('of version 2 keeps on the rating board only those with five opponents, and keeps and guards its names', async () => {
    const storage = await newStorage();
    const old = IS_POSTGRES ? await openPostgres(storage.url) : (await openSqlite(sqliteFile(storage.folder))).db;
    await migrate(old, 2);
    const listed = (rating) => ({ rating, rating_merit: rating, deviation: 60, rated_at: Date.now() });
    const names = ['cora', 'c\u043era', 'cora\ufffc', 'guest 1234', 'eve'];
    for (const row of [
      account('ana', listed(1700)),
      account('bob', listed(1900)),
      ...names.map((name, index) => account(name, { id: `p${index}` })),
    ])
      await old.insertInto('players').values(row).execute();
    await sql`insert into merits values ('rating', 1700, 1), ('rating', 1900, 1)`.execute(old);
    const games = [
      ...['p0', 'p1', 'p2'].flatMap((id) => [
        ['ana', id],
        [id, 'bob'],
        ['bob', id],
      ]),
      ['p3', 'ana', 1, 'draw'],
      ['bob', 'ana'],
      ['bob', 'p3', 0],
      ['bob', 'p4', 1, 'aborted'],
    ];
    for (const [id, [x_id, o_id, rated = 1, result = 'x']] of games.entries()) {
      const game = { id: `g${id}`, x_id, o_id, rated, result, paired: 0, version: 4, state: FIRST_STATE };
      await old
        .insertInto('games')
        .values({ ...game, created_at: 1, ended_at: 9 })
        .execute();
    }
    await old.destroy();

    const store = await openStore(storage);
    const { db } = store;
    const ana = await findAccount(db, 'Ana');
    expect(await readLeaderboard({ db, now: Date.now }, 'rating', ana)).toMatchObject({
      top: [{ name: 'ana' }],
      own: { place: 1 },
    });
    expect((await findAccount(db, 'Bob')).opponents.split(' ').sort()).toEqual(['ana', 'p0', 'p1', 'p2']);
    expect((await loadMe(store, ana)).recoveryCodeUnconfirmed).toBe(true);
    for (const name of names) expect((await findAccount(db, name)).name).toBe(name);
    await expect(assertNameIsFree(db, parseName('\u0410na'))).rejects.toThrow('"ana" is taken');

    // As the release before makes one, while it still serves beside this one.
    await db.insertInto('players').values(account('pat')).execute();
    await new Janitor(store).cleanUp();
    await expect(assertNameIsFree(db, parseName('\u0420at'))).rejects.toThrow('"pat" is taken');
    await store.close();
  });

  test.runIf(IS_POSTGRES)('is migrated once by many who start together', async () => {
    const storage = await newStorage();
    const opened = await Promise.all(Array.from({ length: 6 }, () => openDatabase(storage)));
    expect(await Promise.all(opened.map(readVersion))).toEqual(Array(6).fill(SCHEMA_VERSION));
    await Promise.all(opened.map((db) => db.destroy()));
  });

  test.runIf(!IS_POSTGRES)('asks macOS to flush the drive’s cache at each commit', async () => {
    const db = await openDatabase(await newStorage());
    expect((await sql`pragma fullfsync`.execute(db)).rows).toEqual([{ fullfsync: 1 }]);
    await db.destroy();
  });

  test('undoes a transaction that fails, and none of those that came with it', async () => {
    const store = await openStore(await newStorage());
    const add = (id, then = () => {}) =>
      store.transact(async (trx) => then(await trx.insertInto('players').values(account(id)).execute(), trx));
    const results = await Promise.allSettled([
      add('a'),
      add('b', () => Promise.reject(new Error('changed its mind'))),
      add('c', (_, trx) => sql`insert into sessions values ('t', 'nobody', 0)`.execute(trx)),
      add('d'),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
    expect(await store.db.selectFrom('players').select('id').orderBy('id').execute()).toEqual([
      { id: 'a' },
      { id: 'd' },
    ]);
    await store.close();
  });

  test('gives each player the place that counting would, through changes and bans made at once', async () => {
    const store = await openStore(await newStorage());
    const random = seededRandom(7);
    const ids = Array.from({ length: 70 }, (_, index) => `p${index}`);
    await store.db
      .insertInto('players')
      .values(ids.map((id) => account(id)))
      .execute();
    const change = (id, points = 10 * Math.floor(random() * 12)) =>
      store.transact(async (trx) => {
        const players = await lockPlayers(trx, [id]);
        players.set({ ...players.get(id), points });
        await savePlayers(trx, players, store.now());
      });
    const order = (type, name) => runAccountCommand(store, { type, name });
    await Promise.all([...[...ids, ...ids].map((id) => change(id)), ...ids.slice(0, 6).map((id) => order('ban', id))]);
    await order('unban', 'p0');

    const players = await store.db.selectFrom('players').selectAll().execute();
    const listed = players.filter(({ points, banned_at }) => points > 0 && banned_at === null);
    expect(listed.length).toBeGreaterThan(50);
    for (const player of players) {
      const place = listed.includes(player)
        ? 1 + listed.filter(({ points }) => points > player.points).length
        : undefined;
      expect((await readLeaderboard(store, 'points', player)).own?.place).toBe(place);
    }
    await store.close();
  });
});
