import { newToken, tokenList } from '../../protocol/bots.ts';
import type { Store } from '../platform/database/store.ts';
import { type Api, emptyBody, idParameter as params, responses } from '../platform/http/api.ts';
import { Refused } from '../platform/reporting/refused.ts';
import { requireSignIn } from '../players/sessions.ts';
import { listTokens, makeToken, tokensOf } from '../players/tokens.ts';
import { endSession } from './lifecycle.ts';

export function tokenRoutes(api: Api, store: Store): void {
  api.post(
    '/api/me/tokens',
    { schema: { summary: 'Make a token, to send as `Authorization: Bearer TOKEN`', response: responses(newToken) } },
    async (request) => makeToken(store, await requireSignIn(store, request)),
  );

  api.get(
    '/api/me/tokens',
    { schema: { summary: "The account's tokens, without their secrets", response: responses(tokenList) } },
    async (request) => ({ tokens: await listTokens(store.db, (await requireSignIn(store, request)).playerId) }),
  );

  api.post(
    '/api/me/tokens/:id/revoke',
    { schema: { summary: 'Revoke a token, and close its sockets', params, response: responses(emptyBody) } },
    async (request) => {
      const { playerId } = await requireSignIn(store, request);
      const session = await tokensOf(store.db, playerId)
        .select(['player_id as playerId', 'token_hash as tokenHash'])
        .where('token_id', '=', request.params.id)
        .executeTakeFirstOrThrow(() => new Refused('not-found', 'This account has no such token.'));
      await endSession(store, session);
      return {};
    },
  );
}
