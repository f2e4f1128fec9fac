// The player's session: who the server says they are, with a stored copy for when it cannot be reached.

import { batch, computed, effect, signal } from '@preact/signals';
import type { Me } from '../../protocol/players.ts';
import { signedOutRefusals } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { persisted } from '../storage/device.ts';
import { ONLINE, type Player } from '../storage/formats.ts';
import { notify } from '../ui/notices.ts';

/** A device that has never played online asks the server nothing. */
export const storedSession = persisted('senk.online', ONLINE, () => ({ hasSession: false, player: null, wins: {} }));

/** The server's last response to this tab. */
const serverMe = signal<Me | null | undefined>(undefined);

/** As the server last said, to any page of this device. Null with no session, and undefined while that is not known. */
export const me = computed(
  (): (Player & Pick<Me, 'playing' | 'tournaments' | 'classes' | 'confined' | 'bot'>) | null | undefined => {
    const { player, hasSession } = storedSession.state.value;
    if (!player) return hasSession || serverMe.value === undefined ? undefined : null;
    return { playing: [], ...(serverMe.value?.id === player.id && serverMe.value), ...player };
  },
);

/** The player, unless they are a guest. */
export const account = computed(() => (me.value?.guest === false ? me.value : undefined));

/** Whether the server has confirmed `me` since the page was opened. */
export const isConfirmed = computed(() => serverMe.value !== undefined && serverMe.value?.id === me.value?.id);

/** Incremented when the player changes, or a guest becomes an account. Sockets then reconnect. */
export const sessionVersion = signal(0);

let lastKnown: string | undefined;
effect(() => {
  if (me.value === undefined) return;
  const current = `${me.value?.id} ${me.value?.guest}`;
  if (lastKnown !== undefined && lastKnown !== current) sessionVersion.value = sessionVersion.peek() + 1;
  lastKnown = current;
});

/** Requests are numbered, so that a slow response never replaces a later one. */
let lastRequestId = 0;
let lastAppliedId = 0;

export function setMe(value: Me | null, requestId = ++lastRequestId): void {
  if (requestId < lastAppliedId) return;
  lastAppliedId = requestId;
  const known = storedSession.state.peek();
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
    if (JSON.stringify(next) !== JSON.stringify(known)) storedSession.set(next);
    serverMe.value = value;
  });
}

/** Adds a game that the server has just made for the player, as the next `fetchMe` would. */
export function addGameInPlay(id: string): void {
  const known = serverMe.peek();
  if (!known || !isConfirmed.peek()) void refreshMe();
  else if (!known.playing.includes(id)) serverMe.value = { ...known, playing: [id, ...known.playing] };
}

const playerOf = ({ id, name, guest, points, best, rating, recoveryCodeUnconfirmed }: Me): Player => ({
  id,
  name,
  guest,
  points,
  best,
  recoveryCodeUnconfirmed: recoveryCodeUnconfirmed === true,
  rating: { value: Math.round(rating.value), provisional: rating.provisional },
});

/** Asks the server, and throws if it cannot be reached. `alongside` runs in the same batch of signal updates. */
export async function fetchMe(alongside?: () => void): Promise<Me | null> {
  const requestId = ++lastRequestId;
  const session = await request<{ me: Me | null }>('session');
  batch(() => {
    setMe(session.me, requestId);
    alongside?.();
  });
  return session.me;
}

/** Whether the server has been asked since the page was opened, and has never answered. */
export const isUnreachable = computed(() => hasFailed.value && serverMe.value === undefined);
const hasFailed = signal(false);

const RETRY_MS = 2000;
let retry: ReturnType<typeof setTimeout> | undefined;

/** As `fetchMe`, but a failure keeps the last value. Until the first success, it retries with exponential backoff. */
export async function refreshMe(waitMs = RETRY_MS): Promise<void> {
  try {
    await fetchMe();
  } catch {
    hasFailed.value = true;
    clearTimeout(retry);
    if (!isConfirmed.peek()) retry = setTimeout(refreshMe, waitMs, waitMs * 1.5);
  }
}

/** Starts a guest session if there is none. Casual play needs a session, but no account. */
export async function ensureSession(nickname?: string): Promise<void> {
  if (me.value && isConfirmed.value && !nickname) return;
  const player = await request<Me>('guest', { nickname });
  // Makes `sessionVersion` rise, since an open socket may have connected with no session.
  lastKnown ??= '';
  setMe(player);
}

export const isSignedIn = (): boolean => account.value !== undefined;

/** Restores an earlier session, and notices when it has ended. */
export function resumeSession(): void {
  const resume = () => storedSession.state.peek().hasSession && !document.hidden && void refreshMe();
  if (storedSession.state.peek().hasSession) void refreshMe();
  addEventListener('online', resume);
  // Points may have been won, or a game made, while the app was out of view.
  document.addEventListener('visibilitychange', resume);
  signedOutRefusals.subscribe((count) => {
    if (count === 0) return;
    if (account.peek()) notify('signedOut');
    setMe(null);
  });
}

/** The page that sent the player to sign in, and that they go back to. */
export const returnTo = signal<string | undefined>(undefined);

export function returnAfterSigningIn(path: string): void {
  returnTo.value = path;
}
