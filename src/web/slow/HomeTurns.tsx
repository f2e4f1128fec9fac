import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { challenges } from './games.ts';
import { ChallengeList, GuestWarning, TurnList } from './TurnList.tsx';
import { isStale, turns, useFreshTurns } from './turns.ts';
import { movesToSend } from './unsent.ts';

const MAX_GAMES = 3;
const MAX_CHALLENGES = 2;

/** What is waiting for the player. With no slow game and no challenge, the home page has nothing of this. */
export function HomeTurns() {
  const t = messages().slow;
  useFreshTurns();
  const { own, theirs, finished } = turns.value;
  const inPlay = own.length + theirs.length;
  const count = inPlay + finished.length + challenges.value.length;
  if (count === 0) return null;
  const unsent = theirs.filter(({ snapshot }) => movesToSend.value.some(([id]) => id === snapshot.id));
  return (
    <section class="stack home-turns">
      <div>
        <h2>{own.length > 0 ? t.yourTurn(own.length) : t.title}</h2>
        <a class="link" href={PAGES.slow}>
          {t.all(count)}
        </a>
      </div>
      {isStale.value && <p class="muted">{t.stale}</p>}
      <TurnList games={own.slice(0, MAX_GAMES)} />
      <TurnList games={[...unsent, ...finished].slice(0, Math.max(1, MAX_GAMES - own.length))} />
      <ChallengeList max={MAX_CHALLENGES} />
      {inPlay > 0 && <GuestWarning />}
    </section>
  );
}
