// Exchanges an account's progress with the server. Only what has changed is sent, each way.

import { computed, effect } from '@preact/signals';
import { type Entry, isNewer, mergeEntries } from '../../online/progress.ts';
import type { ProgressPage, ProgressUpload } from '../../protocol/progress.ts';
import { request } from '../api/http.ts';
import { account, isConfirmed } from '../session/session.ts';
import { progressOf, setProgress } from './progress.ts';

/** Changes that come close together share a request. */
const DELAY_MS = 1000;
const RETRY_MS = 60_000;
/** The server takes a body of 4,096 bytes. */
const UPLOAD_BYTES = 3800;

/** Returns whether more is left to send or to fetch. */
async function exchange(playerId: string): Promise<boolean> {
  const before = progressOf(playerId);
  const sent: Record<string, Entry> = {};
  for (const key of before.unsent) {
    const entry = before.entries[key];
    if (JSON.stringify({ ...sent, [key]: entry }).length > UPLOAD_BYTES) break;
    if (entry) sent[key] = entry;
  }
  const upload: ProgressUpload = { playerId, cursor: before.cursor, entries: sent };
  const { entries, cursor, hasMore } = await request<ProgressPage>('me/progress', upload);
  // The account may have been deleted meanwhile.
  if (account.value?.id !== playerId) return false;
  const now = progressOf(playerId);
  const unsent = now.unsent.filter((key) => now.entries[key] && isNewer(now.entries[key], sent[key]));
  setProgress(playerId, { entries: mergeEntries(now.entries, entries), unsent, cursor });
  return hasMore || unsent.length > 0;
}

export function startSyncingProgress(): void {
  const playerId = computed(() => (isConfirmed.value ? account.value?.id : undefined));
  const hasUnsent = computed(() => playerId.value !== undefined && progressOf(playerId.value).unsent.length > 0);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let queue = Promise.resolve();

  const exchangeAll = async () => {
    while (playerId.value && (await exchange(playerId.value)));
  };
  function schedule(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      queue = queue.then(exchangeAll).catch(() => schedule(RETRY_MS));
    }, ms);
  }

  effect(() => void (hasUnsent.value && schedule(DELAY_MS)));
  effect(() => void (playerId.value && schedule(0)));
  addEventListener('online', () => schedule(0));
  // Another device may have played while the app was out of view.
  document.addEventListener('visibilitychange', () => document.hidden || schedule(0));
}
