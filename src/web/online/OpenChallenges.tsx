import { useEffect } from 'preact/hooks';
import type { Challenge } from '../../protocol/challenges.ts';
import { pathTo } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { describeTerms, nameOf } from '../players/names.ts';
import { isConfirmed, me } from '../session/session.ts';
import { openChallenges, refreshChallenges } from './lobby.ts';

function describe({ clock, recipient, reusable, ...rest }: Challenge): string {
  const t = messages().challenge;
  const terms = [recipient && nameOf(recipient), describeTerms(clock, rest)].filter(Boolean).join(' · ');
  return reusable ? t.ownLink(terms) : t.open(terms);
}

/** Links to the player's challenges that can still be taken. */
export function OpenChallenges() {
  // Another device may have made or cancelled one.
  useEffect(() => void (isConfirmed.value && me.value && refreshChallenges()), []);
  return (
    <>
      {openChallenges.value.map((challenge) => (
        <a key={challenge.id} class="link" href={pathTo('challenge', challenge.id)}>
          {describe(challenge)}
        </a>
      ))}
    </>
  );
}
