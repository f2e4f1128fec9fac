// The puzzles, and the current player's progress in them.

import { batch, computed, effect } from '@preact/signals';
import { parsePuzzles } from '../../notation/puzzle.ts';
import { entries, owner, record, recordEntries } from '../progress/progress.ts';
import { persisted } from '../storage/device.ts';
import { lazyFile } from '../study/lazy-file.ts';
import { entriesOf, resultsOf } from './entries.ts';
import { PUZZLES_ON_BOARD, type PuzzleProgress } from './format.ts';
import puzzlesUrl from './puzzles.txt?url';

export const puzzleFile = lazyFile(puzzlesUrl, parsePuzzles);

const onBoard = persisted('senk.puzzles', PUZZLES_ON_BOARD, () => ({}));

/** What one player left on the board is not shown to the next. */
export const puzzleProgress = computed((): PuzzleProgress => {
  const { ownerId = owner.value, shown, open } = onBoard.state.value;
  return { ...(ownerId === owner.value && { shown, open }), ...resultsOf(entries.value) };
});

export function setPuzzleProgress(progress: PuzzleProgress): void {
  batch(() => {
    recordEntries(entriesOf(progress));
    onBoard.set({ shown: progress.shown, open: progress.open, ownerId: owner.value });
  });
}

/** Cut short between its two writes, this is done again at the next start, which does no harm. */
export function startMovingEarlierResults(): void {
  effect(() => {
    const { earlier, ...rest } = onBoard.state.value;
    if (!earlier) return;
    recordEntries(entriesOf(earlier));
    if (earlier.daily) record(`daily.${earlier.daily}`);
    onBoard.set(rest);
  });
}
