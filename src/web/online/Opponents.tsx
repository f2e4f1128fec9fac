// Recent opponents, finding a player by name, and blocking.

import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { NewChallenge } from '../../protocol/challenges.ts';
import type { Person } from '../../protocol/game.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { RecentOpponent } from '../../protocol/players.ts';
import { useMutation, useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import { BlockButton } from '../players/BlockButton.tsx';
import { describeTerms } from '../players/names.ts';
import { PlayerName } from '../players/PlayerName.tsx';
import { me } from '../session/session.ts';
import { ErrorMessage, Pending } from '../ui/ErrorMessage.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { makeChallenge } from './invite.ts';

export function FindPlayer() {
  const t = messages().opponents;
  const [name, setName] = useHistoryState('find', '');
  const [typed, setTyped] = useState(name);
  const query = useQuery<{ players: Person[] }>(name ? `players?name=${encodeURIComponent(name)}` : undefined);
  const submit = (event: Event) => {
    event.preventDefault();
    setName(typed.trim());
  };
  const players = query.value?.players;
  return (
    <>
      <form class="pair find" onSubmit={submit}>
        <label class="form-field">
          {t.find}
          <input
            type="search"
            required
            minLength={2}
            maxLength={60}
            autocapitalize="none"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <button type="submit" class="button" aria-label={t.search}>
          <Icon name="search" />
        </button>
      </form>
      <div aria-live="polite">
        {name && !players && <Pending {...query} />}
        {players?.length === 0 && <p class="muted">{t.nobody}</p>}
        {!!players?.length && (
          <ul class="card games">
            {players.map((player) => (
              <li key={player.id}>
                <a href={pathTo('player', player.name)}>
                  <span>
                    <PlayerName player={player} />
                  </span>
                  <Icon name="next" />
                </a>
              </li>
            ))}
          </ul>
        )}
      </div>
    </>
  );
}

/** One tap challenges an opponent on `terms`. A game with a guest is casual, as is one between a person and a bot. */
export function RecentOpponents({ terms }: { terms: NewChallenge }) {
  const t = messages().opponents;
  const { route } = useLocation();
  const mutation = useMutation();
  const query = useQuery<{ recent: RecentOpponent[]; blocked: Person[] }>(me.value ? 'me/opponents' : undefined);
  const { recent = [], blocked = [] } = query.value ?? {};
  const termsFor = ({ id, rating, bot }: Person) => ({
    ...terms,
    rated: terms.rated && rating !== undefined && bot === me.value?.bot,
    toId: id,
  });
  if (recent.length + blocked.length === 0) return null;
  return (
    <>
      {recent.length > 0 && (
        <>
          <h2>{t.recent}</h2>
          <ErrorMessage failure={mutation.failure} />
          <ul class="card games">
            {recent.map(({ player, score }) => {
              const own = termsFor(player);
              return (
                <li key={player.id}>
                  <button type="button" onClick={() => mutation.run(async () => route(await makeChallenge(own)))}>
                    <span>
                      <PlayerName player={player} /> <small>{t.score(score.won, score.drawn, score.lost)}</small>{' '}
                      <small>{describeTerms(own.clock, own)}</small>
                    </span>
                    <strong>{t.challenge}</strong>
                  </button>
                </li>
              );
            })}
          </ul>
        </>
      )}
      <details class="card blocking">
        <summary>{t.blocking}</summary>
        <p class="muted">{t.blockCost}</p>
        {[...blocked, ...recent.map(({ player }) => player)].map((player) => (
          <div key={player.id}>
            <PlayerName player={player} />
            <BlockButton player={player} isBlocked={blocked.includes(player)} onChange={query.reload} />
          </div>
        ))}
      </details>
    </>
  );
}
