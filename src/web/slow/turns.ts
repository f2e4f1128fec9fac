// Whose turn it is in each slow game, and keeping that up to date on few bytes.

import { computed, effect, signal, untracked } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { TurnUpdate } from '../../protocol/turns.ts';
import { sideToAct } from '../../rules/opening.ts';
import { failureOf, request } from '../api/http.ts';
import type { FailureCode } from '../messages/failures.ts';
import { isConfirmed, isUnreachable, me } from '../session/session.ts';
import { titleCount } from '../ui/title.ts';
import type { SlowGame } from './format.ts';
import { applyUpdate, gameOf, knownVersions, ownSide, slowGames } from './games.ts';
import { movesToSend, pendingMove, sendMoves } from './unsent.ts';

const SYNC_MS = { unsent: 15_000, onScreen: 60_000, awaited: 300_000 };
/** Going from page to page asks no more often than this. */
const FRESH_MS = 10_000;

const isOwnTurn = ({ snapshot }: SlowGame) =>
  ownSide(snapshot) === sideToAct(gameOf(snapshot)) && !pendingMove(snapshot);

/** In each, the nearest deadline comes first. */
export const turns = computed(() => {
  const games = Object.values(slowGames.value).sort((a, b) => (a.dueAt ?? 0) - (b.dueAt ?? 0));
  const inPlay = games.filter(({ snapshot }) => !snapshot.result);
  return {
    own: inPlay.filter(isOwnTurn),
    theirs: inPlay.filter((game) => !isOwnTurn(game)),
    finished: games.filter(({ snapshot }) => snapshot.result),
  };
});

export const hasSlowGames = (): boolean => turns.value.own.length + turns.value.theirs.length > 0;

/** The last attempt to reach the server: when it ended, and why it failed. */
export const lastSync = signal<{ at: number; failure?: FailureCode }>({ at: 0 });

/** Whether the device's copy may be out of date. */
export const isStale = computed(() => isUnreachable.value || lastSync.value.failure !== undefined);

async function sync(): Promise<void> {
  const playerId = me.peek()?.id;
  if (!playerId) return;
  // Moves go first, since a deadline may be near.
  await sendMoves().catch(() => {});
  const known = knownVersions();
  const update = await request<TurnUpdate>('me/turns', { known });
  if (me.peek()?.id === playerId) applyUpdate(update, known);
}

let running: Promise<void> | undefined;

export function syncTurns(): Promise<void> {
  const finish = (failure?: FailureCode) => {
    running = undefined;
    lastSync.value = { at: Date.now(), ...(failure && { failure }) };
  };
  running ??= sync().then(
    () => finish(),
    (error) => finish(failureOf(error)),
  );
  return running;
}

/** For a page that shows the turns: keeps them fresh while it is in view. */
export function useFreshTurns(): void {
  useEffect(() => {
    if (isConfirmed.peek() && Math.abs(Date.now() - lastSync.peek().at) > FRESH_MS) void syncTurns();
    const timer = setInterval(() => document.hidden || syncTurns(), SYNC_MS.onScreen);
    return () => clearInterval(timer);
  }, []);
}

export function startSyncingTurns(): void {
  const playerId = computed(() => (isConfirmed.value ? me.value?.id : undefined));
  // One that is under way may be for the player before, or may have begun offline.
  const syncAfresh = () => (running ? running.then(syncTurns) : syncTurns());
  effect(() => void (playerId.value && untracked(syncAfresh)));
  const everyMs = computed(() =>
    movesToSend.value.length > 0 ? SYNC_MS.unsent : turns.value.theirs.length > 0 ? SYNC_MS.awaited : undefined,
  );
  effect(() => {
    const timer = everyMs.value && setInterval(syncTurns, everyMs.value);
    return () => clearInterval(timer);
  });
  addEventListener('online', syncAfresh);
  addEventListener('offline', syncTurns);
  document.addEventListener('visibilitychange', () => document.hidden || syncTurns());
  // The service worker tells of each push message.
  navigator.serviceWorker?.addEventListener('message', syncTurns);
  effect(() => {
    titleCount.value = turns.value.own.length;
    navigator.setAppBadge?.(turns.value.own.length).catch(() => {});
  });
}
