import { messages } from '../messages/language.ts';
import { isSignedIn, me, storedSession } from '../session/session.ts';
import { useHistoryState } from '../ui/history-state.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';

/**
 * The choice between a rated and a casual game, which only an account has, and the element that makes it. An invitation
 * starts as casual, since a guest can accept no other.
 */
export function useStakes(page: 'lobby' | 'invitation') {
  const t = messages().online;
  const [wantsRated, setWantsRated] = useHistoryState('rated', page === 'lobby');
  const isUnknown = me.value === undefined && storedSession.state.value.hasSession;
  const rated = wantsRated && isSignedIn();
  const picker = isSignedIn() ? (
    <RadioGroup
      label={t.stakes}
      value={rated ? 'rated' : 'casual'}
      options={(['rated', 'casual'] as const).map((value) => ({ value, label: t[value] }))}
      onChoose={(value) => setWantsRated(value === 'rated')}
    />
  ) : (
    page === 'lobby' && !isUnknown && <p class="muted">{t.guestNote}</p>
  );
  return { rated, picker, isUnknown };
}
