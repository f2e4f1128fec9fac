import type { ChallengeList } from '../../protocol/challenges.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import { describeTerms } from '../players/names.ts';
import { PlayerName } from '../players/PlayerName.tsx';
import { me } from '../session/session.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Icon } from '../ui/Icon.tsx';

/** The lobby's slow games, which anyone may take or post. */
export function OpenSlowGames() {
  const t = messages();
  const query = useQuery<ChallengeList>('lobby/challenges');
  const others = query.value?.challenges.filter(({ sender }) => sender.id !== me.value?.id);
  return (
    <>
      <h2>{t.slow.open}</h2>
      {!others && (query.failure ? <p class="muted">{t.online.connecting}</p> : <Pending {...query} />)}
      {others?.length === 0 && <p class="muted">{t.slow.noneOpen}</p>}
      {!!others?.length && (
        <ul class="card games">
          {others.map(({ id, sender, ...terms }) => (
            <li key={id}>
              <a href={pathTo('challenge', id)}>
                <span>
                  <PlayerName player={sender} /> <small>{describeTerms(null, terms)}</small>
                </span>
                <strong>{t.online.play}</strong>
              </a>
            </li>
          ))}
        </ul>
      )}
      <a class="button" href={`${PAGES.invite}?open`}>
        <Icon name="plus" />
        {t.slow.post}
      </a>
    </>
  );
}
