import { messages } from '../messages/language.ts';
import { isSignedIn } from '../session/session.ts';

/** Every browser on an iPhone is Safari underneath. Chrome names Safari too, but also itself. */
const isSafari = /Safari/.test(navigator.userAgent) && !/Chrom|Android/.test(navigator.userAgent);

/** Safari clears the storage of a site that is not used for seven days, unless it is on the Home Screen. */
export function EvictionWarning() {
  if (!isSafari || isSignedIn() || matchMedia('(display-mode: standalone)').matches) return null;
  return <p class="muted">{messages().history.eviction}</p>;
}
