import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { me } from '../session/session.ts';
import type { View } from './follow.ts';
import { hasRoundsLeft } from './status.tsx';
import { Action } from './widgets.tsx';

/** The organiser's buttons that start a round or hold it. Others see none. */
export function RoundControls({ summary, counts }: View) {
  const t = schoolMessages().tournaments;
  const { id, state, isHeld, breakSeconds } = summary;
  const send =
    (command: string, body = {}) =>
    () =>
      request(`tournaments/${id}/${command}`, body);
  if (summary.organiserId !== me.value?.id) return null;
  if (state === 'open') {
    return (
      <Action key="start" isPrimary run={send('start')}>
        {t.start}
      </Action>
    );
  }
  if (!hasRoundsLeft(summary)) return null;
  return (
    <>
      {counts.games === 0 && (
        <Action isPrimary run={send('next')}>
          {t.next}
        </Action>
      )}
      {breakSeconds !== null && <Action run={send('hold', { held: !isHeld })}>{isHeld ? t.release : t.hold}</Action>}
    </>
  );
}
