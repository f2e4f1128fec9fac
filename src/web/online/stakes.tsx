import { messages } from '../messages/language.ts';
import { isSignedIn, me, storedSession } from '../session/session.ts';
import { useHistoryState } from '../ui/history-state.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';

/** The choice between a rated and a casual game, which only an account has, and the element that makes it. */
export function useStakes(hasGuestNote = true) {
  const t = messages().online;
  const [wantsRated, setWantsRated] = useHistoryState('rated', true);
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
    hasGuestNote && !isUnknown && <p class="muted">{t.guestNote}</p>
  );
  return { rated, picker, isUnknown };
}
