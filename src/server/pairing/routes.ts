// Challenges, and the lobby's socket.

import * as z from 'zod';
import { type Challenge, challenge, type LobbyNews, lobbyMessage, newChallenge } from '../../protocol/lobby.ts';
import { gamesOf, loadPlayer, lockPlayer, personOf } from '../accounts/players.ts';
import { findVisitor, isGuest, needVisitor } from '../accounts/sessions.ts';
import { randomText } from '../database/ids.ts';
import type { Database, Player } from '../database/tables.ts';
import { createGame } from '../games/store.ts';
import { type Api, answers, done, idParameter as params } from '../http/api.ts';
import { LIMITS } from '../http/limits.ts';
import { Refused } from '../http/refused.ts';
import type { Services } from '../services.ts';
import { drawSides } from './sides.ts';

const CHALLENGE_LIFE_MS = 86_400_000;

const recentChallenges = (db: Database) =>
  db
    .selectFrom('challenges')
    .selectAll()
    .where('created_at', '>', Date.now() - CHALLENGE_LIFE_MS);

const openChallenges = (db: Database, senderId: string) =>
  recentChallenges(db).where('sender_id', '=', senderId).where('game_id', 'is', null).orderBy('created_at').execute();

async function loadChallenge(db: Database, id: string): Promise<Challenge> {
  const row = await recentChallenges(db).where('id', '=', id).executeTakeFirst();
  if (!row) throw new Refused('not-found', 'There is no such challenge. It may have been cancelled, or have expired.');
  return {
    id,
    sender: personOf(await loadPlayer(db, row.sender_id)),
    rated: row.rated === 1,
    clock: row.initial_ms === null ? null : { initialMs: row.initial_ms, incrementMs: row.increment_ms ?? 0 },
    side: row.side,
    gameId: row.game_id,
  };
}

async function accept({ db, lobby, settings }: Services, id: string, player: Player): Promise<string> {
  const { sender, rated, clock, side, gameId: made } = await loadChallenge(db, id);
  if (sender.id === player.id) throw new Refused('own-challenge');
  if (made) {
    // Accepting twice, as after a lost answer, leads to the same game.
    if (await gamesOf(db, player.id).select('id').where('id', '=', made).executeTakeFirst()) return made;
    throw new Refused('challenge-taken');
  }
  if (rated && isGuest(player)) throw new Refused('account-needed');
  const host = await loadPlayer(db, sender.id);
  const { x, o } = side
    ? side === 'x'
      ? { x: host, o: player }
      : { x: player, o: host }
    : drawSides(host, player, rated, Math.random);
  const gameId = await db.transaction().execute(async (trx) => {
    const game_id = await createGame(
      trx,
      { ids: { x: x.id, o: o.id }, rated, control: clock, origin: 'challenge' },
      settings.patience,
    );
    const claimed = trx.updateTable('challenges').set({ game_id }).where('id', '=', id).where('game_id', 'is', null);
    await claimed.returning('id').executeTakeFirstOrThrow(() => new Refused('challenge-taken'));
    return game_id;
  });
  lobby.announce(gameId, [x.id, o.id]);
  return gameId;
}

export function pairingRoutes(api: Api, services: Services): void {
  const { db, lobby, sockets } = services;

  api.post(
    '/api/challenges',
    {
      schema: {
        summary: 'Make a challenge, open for a day',
        body: newChallenge,
        response: answers(z.object({ id: z.string() })),
      },
    },
    async (request) => {
      const { player } = await needVisitor(db, request);
      const { rated, clock, side } = request.body;
      if (rated && isGuest(player)) throw new Refused('account-needed');
      const id = randomText();
      await db.transaction().execute(async (trx) => {
        await lockPlayer(trx, player.id);
        if ((await openChallenges(trx, player.id)).length >= LIMITS.openChallenges)
          throw new Refused('too-many-challenges');
        const terms = {
          rated: Number(rated),
          initial_ms: clock?.initialMs,
          increment_ms: clock?.incrementMs,
          side: rated ? null : side,
        };
        await trx
          .insertInto('challenges')
          .values({ id, sender_id: player.id, created_at: Date.now(), ...terms })
          .execute();
      });
      return { id };
    },
  );

  api.get(
    '/api/challenges',
    {
      schema: {
        summary: "This session's open challenges",
        response: answers(z.object({ challenges: z.array(challenge) })),
      },
    },
    async (request) => {
      const rows = await openChallenges(db, (await needVisitor(db, request)).playerId);
      return { challenges: await Promise.all(rows.map(({ id }) => loadChallenge(db, id))) };
    },
  );

  api.get(
    '/api/challenges/:id',
    { schema: { summary: 'Look at a challenge. This accepts nothing', params, response: answers(challenge) } },
    (request) => loadChallenge(db, request.params.id),
  );

  api.post(
    '/api/challenges/:id/accept',
    { schema: { summary: 'Accept a challenge', params, response: answers(z.object({ gameId: z.string() })) } },
    async (request) => {
      const { player } = await needVisitor(db, request);
      return { gameId: await lobby.inTurn(() => accept(services, request.params.id, player)) };
    },
  );

  api.post(
    '/api/challenges/:id/cancel',
    { schema: { summary: "Withdraw one's own open challenge", params, response: answers(done) } },
    async (request) => {
      const { playerId } = await needVisitor(db, request);
      const own = db.deleteFrom('challenges').where('id', '=', request.params.id).where('sender_id', '=', playerId);
      await own
        .where('game_id', 'is', null)
        .returning('id')
        .executeTakeFirstOrThrow(() => new Refused('not-found', 'You have no such open challenge.'));
      return {};
    },
  );

  api.get(
    '/api/lobby/socket',
    {
      websocket: true,
      schema: { hide: true },
      preHandler: async (request) => sockets.admit(request, await findVisitor(db, request)),
    },
    (socket, request) => {
      const client = sockets.open<LobbyNews>(socket, request);
      if (!client) return;
      lobby.join(client);
      client.onMessage(lobbyMessage, async (message) => void (await lobby.receive(client, message)));
    },
  );
}
