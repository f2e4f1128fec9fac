// Resumes the games and challenges that the player had when the app was closed, or has made on another device.

import { computed, effect, untracked } from '@preact/signals';
import { hasBegun } from '../../online/fair-play.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { request } from '../api/http.ts';
import { isConfirmed, me } from '../session/session.ts';
import { gameOf } from '../slow/games.ts';
import { connectInBackground, isGameOpen } from './live-game.ts';
import { announcePairing, openChallenges, refreshChallenges } from './lobby.ts';

/** A game that has begun must not be lost for being away. One that has not is waiting for the player. */
async function resume(id: string): Promise<void> {
  const snapshot = await request<Snapshot>(`games/${id}`);
  if (snapshot.result || isGameOpen(id)) return;
  if (hasBegun(gameOf(snapshot))) connectInBackground(snapshot);
  else announcePairing(id);
}

export function resumeGames(): void {
  const playerId = computed(() => (isConfirmed.value ? me.value?.id : undefined));
  effect(() => {
    if (playerId.value) untracked(() => void refreshChallenges());
    else openChallenges.value = [];
  });
  effect(() => {
    const playing = me.value?.playing ?? [];
    // After a failure, the next update of the session runs this again.
    untracked(() => playing.filter((id) => !isGameOpen(id)).map((id) => resume(id).catch(() => {})));
  });
}
