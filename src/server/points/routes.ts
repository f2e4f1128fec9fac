import * as z from 'zod';
import { claim, hex64, verdict } from '../../protocol/players.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, responses } from '../platform/http/api.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { SharedRateLimiter } from '../platform/limits/shared-rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { requireAccount } from '../players/sessions.ts';
import { countQueued, isCounted, wonGame } from './replay-queue.ts';

export function pointRoutes(api: Api, store: Store): void {
  const { db } = store;
  const claims = new SharedRateLimiter(store, 'winsPerAccount');
  const verdictOn = (playerId: string, seed: string) =>
    db
      .selectFrom('wins')
      .select('status')
      .where('player_id', '=', playerId)
      .where('seed', '=', seed)
      .executeTakeFirst();

  api.post(
    '/api/wins',
    {
      schema: { summary: 'Send a win against the computer to be replayed', body: claim, response: responses(verdict) },
    },
    async (request) => {
      const { playerId } = await requireAccount(store, request);
      const { seed, build } = request.body;
      const earlier = await verdictOn(playerId, seed);
      if (earlier && earlier.status !== 'forged') return earlier;
      if (!wonGame(request.body)) throw new Refused('not-a-win');
      if (await isCounted(db, seed)) throw new Refused('seed-used');
      await db
        .selectFrom('engine_builds')
        .select('id')
        .where('id', '=', build)
        .executeTakeFirstOrThrow(() => new Refused('unknown-build'));
      if ((await countQueued(db)) >= LIMITS.queuedWins) throw new Refused('queue-full');
      if (!(await claims.take(playerId))) throw new Refused('too-fast');
      const win = {
        ...request.body,
        player_id: playerId,
        status: 'queued',
        created_at: store.now(),
        created_on: store.date(),
        lease: null,
      } as const;
      await db
        .insertInto('wins')
        .values(win)
        .onConflict((conflict) =>
          conflict.columns(['player_id', 'seed']).doUpdateSet(win).where('wins.status', '=', 'forged'),
        )
        .execute();
      return { status: win.status };
    },
  );

  api.get(
    '/api/wins/:seed',
    {
      schema: {
        summary: "What became of one's own claim",
        params: z.object({ seed: hex64 }),
        response: responses(verdict),
      },
    },
    async (request) => {
      const found = await verdictOn((await requireAccount(store, request)).playerId, request.params.seed);
      if (!found) throw new Refused('not-found', 'You have sent no win with that seed.');
      return found;
    },
  );
}
