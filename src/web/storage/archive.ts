// Finished games. Each has a key of its own, so damage to one costs no other, and two tabs cannot overwrite each other.

import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { read, requestPersistentStorage, watchKeys, write } from './device.ts';
import { FINISHED_GAME, type FinishedGame, type LocalGame } from './formats.ts';

const PREFIX = 'senk.game.';

/** Each game is decoded lazily, and once. */
const games = new Map<string, ReadonlySignal<FinishedGame | undefined>>();
const changes = signal(0);

function add(key: string): void {
  games.set(
    key,
    computed(() => read(key, FINISHED_GAME)),
  );
  changes.value = changes.peek() + 1;
}

watchKeys(PREFIX, add);

/** Newest first. */
export const archive = computed(() => {
  void changes.value;
  return [...games.values()].flatMap(({ value }) => value ?? []).sort((a, b) => b.endedAt - a.endedAt);
});

export function archiveGame(played: LocalGame): void {
  write(PREFIX + played.id, FINISHED_GAME, { ...played, endedAt: Date.now() });
  add(PREFIX + played.id);
  requestPersistentStorage();
}
