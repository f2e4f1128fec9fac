import { useNow } from '../play/now.ts';
import { formatTime } from '../play/time.ts';

/** The time until `endsAt`. It is kept out of announcements, which it would otherwise set off every second. */
export function Countdown({ endsAt }: { endsAt: number }) {
  const seconds = Math.ceil(Math.max(0, endsAt - useNow(250)) / 1000);
  return (
    <span class="countdown" role="timer" aria-live="off">
      {seconds < 60 ? `${seconds} s` : formatTime(seconds * 1000)}
    </span>
  );
}
