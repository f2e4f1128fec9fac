// Finished games. Each has a key of its own, so damage to one costs no other, and two tabs cannot overwrite each other.

import { computed, signal } from '@preact/signals';
import { movesBy } from '../../rules/game.ts';
import { POINTS, standingOf } from '../../rules/points.ts';
import { onOtherTab, store } from '../storage/device.ts';
import { type ComputerGame, FINISHED_GAME, type FinishedGame, type Played } from '../storage/formats.ts';

const PREFIX = 'senk.game.';

const readGames = (keys: string[]) => keys.flatMap((key) => store.read(key, FINISHED_GAME) ?? []);

/** Read once, when first needed. */
const storedAtStart = computed(() => readGames(store.keys(PREFIX)));
const finishedSince = signal<readonly FinishedGame[]>([]);

onOtherTab(PREFIX, (key) => {
  finishedSince.value = [...finishedSince.value, ...readGames([key])];
});

/** Newest first. */
export const archive = computed(() => {
  const byId = new Map([...storedAtStart.value, ...finishedSince.value].map((game) => [game.id, game]));
  return [...byId.values()].sort((a, b) => b.endedAt - a.endedAt);
});

export function archiveGame(played: Played): void {
  const finished = { ...played, endedAt: Date.now() };
  store.write(PREFIX + played.id, FINISHED_GAME, finished);
  finishedSince.value = [...finishedSince.value, finished];
}

export function pointsFor({ game, side, level, practice }: ComputerGame): number {
  return game.outcome?.winner === side && !practice ? POINTS[level] : 0;
}

/** Points are never stored apart from the games that earned them, so the two cannot disagree. */
export const standing = computed(() =>
  standingOf(
    archive.value.flatMap((played) =>
      played.kind === 'computer' && pointsFor(played) > 0
        ? [{ level: played.level, moves: movesBy(played.game, played.side) }]
        : [],
    ),
  ),
);
