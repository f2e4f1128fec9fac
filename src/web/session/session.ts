// Who the server takes this browser for.

import { batch, computed, effect, signal } from '@preact/signals';
import type { Me } from '../../protocol/players.ts';
import { refusedAsSignedOut } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { keep } from '../storage/device.ts';
import { ONLINE, type Player } from '../storage/formats.ts';
import { notify } from '../ui/notices.ts';

/** A device that has never played online asks the server nothing. */
export const remembered = keep('senk.online', ONLINE, () => ({ hasSession: false, player: null, wins: {} }));

/** The server's last answer to this page. */
const answer = signal<Me | null | undefined>(undefined);

/** As the server last said, to any page of this device. Null with no session, and undefined while that is not known. */
export const me = computed((): (Player & Pick<Me, 'playing'>) | null | undefined => {
  const { player, hasSession } = remembered.state.value;
  if (!player) return hasSession || answer.value === undefined ? undefined : null;
  return { ...player, playing: answer.value?.id === player.id ? answer.value.playing : [] };
});

/** The player, unless they are a guest. */
export const account = computed(() => (me.value?.guest === false ? me.value : undefined));

/** Whether the server has confirmed `me` since the page was opened. */
export const isConfirmed = computed(() => answer.value !== undefined && answer.value?.id === me.value?.id);

/** Rises whenever the session becomes another one. */
export const identity = signal(0);

let lastKnown: string | undefined;
effect(() => {
  if (me.value === undefined) return;
  const present = `${me.value?.id} ${me.value?.guest}`;
  if (lastKnown !== undefined && lastKnown !== present) identity.value = identity.peek() + 1;
  lastKnown = present;
});

/** Questions to the server are numbered, so that a slow answer never replaces a later one. */
let asked = 0;
let answered = 0;

export function setMe(value: Me | null, question = ++asked): void {
  if (question < answered) return;
  answered = question;
  const known = remembered.state.peek();
  const next = { ...known, hasSession: value !== null, player: value && playerOf(value) };
  // Version 1 kept a session without its player, and its wins without their account. That account is most likely this one.
  if (known.hasSession && !known.player && value && !value.guest) {
    const owned = Object.entries(known.wins).map(([seed, win]) => [
      seed,
      { ...win, accountId: win.accountId ?? value.id },
    ]);
    next.wins = Object.fromEntries(owned);
  }
  batch(() => {
    if (JSON.stringify(next) !== JSON.stringify(known)) remembered.set(next);
    answer.value = value;
  });
}

const playerOf = ({ id, name, guest, points, best, recoveryCodeUnconfirmed }: Me): Player => ({
  id,
  name,
  guest,
  points,
  best,
  recoveryCodeUnconfirmed: recoveryCodeUnconfirmed === true,
});

/** Asks the server, and throws if it cannot be reached. `alongside` changes other state in the same step. */
export async function fetchMe(alongside?: () => void): Promise<Me | null> {
  const question = ++asked;
  const session = await request<{ me: Me | null }>('session');
  batch(() => {
    setMe(session.me, question);
    alongside?.();
  });
  return session.me;
}

const RETRY_MS = 2000;
let retry: ReturnType<typeof setTimeout> | undefined;

/** If the server cannot be reached it keeps what it knew. Until it has been, it tries again, ever more slowly. */
export async function refreshMe(waitMs = RETRY_MS): Promise<void> {
  try {
    await fetchMe();
  } catch {
    clearTimeout(retry);
    if (!isConfirmed.peek()) retry = setTimeout(refreshMe, waitMs, waitMs * 1.5);
  }
}

/** Casual play needs a session, but no account. */
export async function beSomeone(): Promise<void> {
  if (me.value && isConfirmed.value) return;
  const player = await request<Me>('guest', {});
  // Whatever was open until now may have had no session.
  lastKnown ??= '';
  setMe(player);
}

export const isSignedIn = (): boolean => account.value !== undefined;

/** Picks up an earlier session, and notices when it has ended. */
export function resumeSession(): void {
  const resume = () => remembered.state.peek().hasSession && !document.hidden && void refreshMe();
  if (remembered.state.peek().hasSession) void refreshMe();
  addEventListener('online', resume);
  // Points may have been won, or a game made, while the app was out of view.
  document.addEventListener('visibilitychange', resume);
  refusedAsSignedOut.subscribe((count) => {
    if (count === 0) return;
    if (account.peek()) notify('signedOut');
    setMe(null);
  });
}

/** The page that sent the player to sign in, and that they go back to. */
export const returnTo = signal<string | undefined>(undefined);
