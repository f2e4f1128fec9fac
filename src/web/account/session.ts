// Who the server takes this browser for.

import { signal } from '@preact/signals';
import type { Me } from '../../protocol/players.ts';
import { request } from '../online/api.ts';
import { keep } from '../storage/device.ts';
import { ONLINE } from '../storage/formats.ts';

/** A device that has never played online asks the server nothing. */
export const remembered = keep('senk.online', ONLINE, () => ({ hasSession: false, sentSeeds: [] }));

/** Null with no session, and undefined until the server has said. */
export const me = signal<Me | null | undefined>(undefined);

/** Rises whenever the session becomes another one. */
export const identity = signal(0);

export function setMe(value: Me | null): void {
  const old = me.peek();
  const known = remembered.state.peek();
  if (known.hasSession !== (value !== null)) remembered.set({ ...known, hasSession: value !== null });
  me.value = value;
  if (old !== undefined && (old?.id !== value?.id || old?.guest !== value?.guest)) identity.value++;
}

const RETRY_MS = 2000;
let retry: ReturnType<typeof setTimeout> | undefined;

/** If the server cannot be reached it keeps what it knew. If it knew nothing it tries again, ever more slowly. */
export async function refreshMe(waitMs = RETRY_MS): Promise<void> {
  try {
    setMe((await request<{ me: Me | null }>('session')).me);
  } catch {
    clearTimeout(retry);
    if (me.peek() === undefined) retry = setTimeout(refreshMe, waitMs, waitMs * 1.5);
  }
}

/** Casual play needs a session, but no account. */
export async function beSomeone(): Promise<void> {
  if (me.value) return;
  const guest = await request<Me>('guest', {});
  // Whatever was open until now had no session.
  me.value ??= null;
  setMe(guest);
}

export const isSignedIn = (): boolean => me.value?.guest === false;

/** The page that sent the player to sign in, and that they go back to. */
export const returnTo = signal<string | undefined>(undefined);
