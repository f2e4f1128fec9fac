import { useState } from 'preact/hooks';
import type { NewToken, TokenList } from '../../protocol/bots.ts';
import { useMutation, useQuery } from '../api/hooks.ts';
import { failureOf, request } from '../api/http.ts';
import { messages } from '../messages/language.ts';
import { account } from '../session/session.ts';
import { ErrorMessage, Pending } from '../ui/ErrorMessage.tsx';
import { Share } from '../ui/Share.tsx';

function TokenManager() {
  const t = messages();
  const query = useQuery<TokenList>('me/tokens');
  const mutation = useMutation();
  const [made, setMade] = useState<NewToken | undefined>(undefined);
  // The list is read again after a failure too, since a token may have been made whose answer was lost.
  const make = () => request<NewToken>('me/tokens', {}).then(setMade).finally(query.reload);
  const revoke = async (id: string) => {
    await request(`me/tokens/${id}/revoke`, {}).catch((error) => {
      if (failureOf(error) !== 'not-found') throw error;
    });
    if (made?.id === id) setMade(undefined);
    query.reload();
  };
  return (
    <div class="stack tokens">
      <p>{t.tokens.about}</p>
      {made && (
        <div class="card stack reminder">
          <b role="alert">{t.tokens.shown}</b>
          <Share url={made.token} label={t.tokens.title} copyLabel={t.tokens.copy} />
          {account.value?.bot && (
            <p>
              {t.tokens.run} <code>senk bot --site {location.origin} -- ./pbrain-…</code>
            </p>
          )}
        </div>
      )}
      {!query.value && <Pending {...query} />}
      {query.value?.tokens.map(({ id, createdAt }) => (
        <div key={id} class="token">
          <span>
            <code>senk_{id}…</code> <small class="muted">{t.date(new Date(createdAt))}</small>
          </span>
          <button
            type="button"
            class="button"
            aria-label={`${t.tokens.revoke} senk_${id}`}
            onClick={() => mutation.run(() => revoke(id))}
          >
            {t.tokens.revoke}
          </button>
        </div>
      ))}
      <ErrorMessage failure={mutation.failure} />
      <button type="button" class="button" aria-disabled={mutation.isBusy} onClick={() => mutation.run(make)}>
        {t.tokens.make}
      </button>
    </div>
  );
}

/** Nothing is fetched until it is opened, which it is at first for a bot. */
export function Tokens() {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details class="card" open={account.value?.bot} onToggle={() => setOpened(true)}>
      <summary>{messages().tokens.title}</summary>
      {wasOpened && <TokenManager />}
    </details>
  );
}
