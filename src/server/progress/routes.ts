import { progressPage, progressUpload } from '../../protocol/progress.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, responses } from '../platform/http/api.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import { RateLimiter } from '../platform/limits/rate-limiter.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { requireAccount } from '../players/sessions.ts';
import { exchangeProgress } from './store.ts';

export function progressRoutes(api: Api, store: Store): void {
  const exchanges = new RateLimiter(LIMITS.progressPerAccount, store.machineTime.monotonic);
  api.post(
    '/api/me/progress',
    {
      schema: {
        summary: "Merge a device's progress in the ladder, puzzles and guides with the account's",
        body: progressUpload,
        response: responses(progressPage),
      },
    },
    async (request) => {
      const { playerId } = await requireAccount(store, request);
      if (playerId !== request.body.playerId) throw new Refused('signed-out', 'The session is that of another player.');
      if (!exchanges.take(playerId)) throw new Refused('too-fast');
      return exchangeProgress(store, request.body);
    },
  );
}
