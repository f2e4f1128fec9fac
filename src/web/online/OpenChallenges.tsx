import { useEffect } from 'preact/hooks';
import { pathTo } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { describeTerms } from '../players/names.ts';
import { isConfirmed, me } from '../session/session.ts';
import { openChallenges, refreshChallenges } from './lobby.ts';

/** Links to the player's challenges that nobody has taken yet. */
export function OpenChallenges() {
  // Another device may have made or cancelled one.
  useEffect(() => void (isConfirmed.value && me.value && refreshChallenges()), []);
  return (
    <>
      {openChallenges.value.map((challenge) => (
        <a key={challenge.id} class="link" href={pathTo('challenge', challenge.id)}>
          {messages().challenge.open(describeTerms(challenge.clock, challenge.rated))}
        </a>
      ))}
    </>
  );
}
