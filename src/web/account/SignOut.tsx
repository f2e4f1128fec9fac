import { useState } from 'preact/hooks';
import { pathTo } from '../../protocol/pages.ts';
import type { Me } from '../../protocol/players.ts';
import { useMutation } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { messages } from '../messages/language.ts';
import { setMe } from '../session/session.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';

/** Signing out cuts the player off from a game in play, so then it asks first. */
export function SignOut() {
  const t = messages();
  const mutation = useMutation();
  const [question, setQuestion] = useState<{ everywhere: boolean; gameId: string } | undefined>(undefined);
  const signOut = (everywhere: boolean) => request('logout', { everywhere }).then(() => setMe(null));
  // The game may have begun since this page was drawn, or on another device.
  const askOrSignOut = async (everywhere: boolean) => {
    const [gameId] = (await request<Me>('me')).playing;
    return gameId ? setQuestion({ everywhere, gameId }) : signOut(everywhere);
  };
  const label = (everywhere: boolean) => (everywhere ? t.account.signOutEverywhere : t.account.signOut);
  return (
    <div class="stack">
      {question ? (
        <div class="card stack reminder">
          <p role="alert">{t.account.signOutCost}</p>
          <button type="button" class="button primary" data-dismisses onClick={() => setQuestion(undefined)}>
            {t.account.stay}
          </button>
          <a class="button" href={pathTo('game', question.gameId)}>
            {t.online.continueGame}
          </a>
          <button type="button" class="button" onClick={() => mutation.run(() => signOut(question.everywhere))}>
            {label(question.everywhere)}
          </button>
        </div>
      ) : (
        [false, true].map((everywhere) => (
          <button
            key={everywhere}
            type="button"
            class="button"
            onClick={() => mutation.run(() => askOrSignOut(everywhere))}
          >
            {label(everywhere)}
          </button>
        ))
      )}
      <ErrorMessage failure={mutation.failure} />
    </div>
  );
}
