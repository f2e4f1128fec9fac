// Keeps the saved boards in IndexedDB. A storage error is reported once, and the page goes on from memory.

import { signal } from '@preact/signals';
import { createStore, set, update } from 'idb-keyval';
import { notify } from '../ui/notices.ts';
import { NO_BOARDS, type SavedBoard, type SavedBoards, withBoard } from './saved-boards.ts';

const store = createStore('senk-analysis', 'values');

export const savedBoards = signal(NO_BOARDS);

/** After a failure the memory holds boards that the database lacks. */
let hasFailed = false;
let transactions = 0;
let lastSaved: SavedBoard | undefined;

function fail(problem: 'blocked' | 'full' | 'newer'): void {
  if (!hasFailed) notify(problem);
  hasFailed = true;
}

/** Moves a value that cannot be read to a key of its own, so that it can still be recovered. */
export function quarantine(value: unknown): void {
  set(`damaged.${Date.now()}`, value, store).catch(() => {});
  notify('damaged');
}

/** Reads, changes and writes in one transaction, since another tab may do the same. */
async function changeStored(change: (saved: SavedBoards) => SavedBoards): Promise<void> {
  const own = ++transactions;
  let changed = NO_BOARDS;
  try {
    await update<SavedBoards>(
      'boards',
      (stored = NO_BOARDS) => {
        if (stored?.version > 1) {
          fail('newer');
          return stored;
        }
        const isValid = Array.isArray(stored?.boards) && stored.boards.every((board) => typeof board?.sgf === 'string');
        if (!isValid) quarantine(stored);
        changed = change(isValid ? stored : NO_BOARDS);
        return changed;
      },
      store,
    );
    if (own === transactions && !hasFailed) savedBoards.value = changed;
  } catch (error) {
    fail((error as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'blocked');
  }
}

export const loadBoards = (): Promise<void> => changeStored((saved) => saved);

export function saveBoard(board: SavedBoard): void {
  const previous = lastSaved;
  const change = (saved: SavedBoards) => withBoard(saved, board, previous);
  lastSaved = board;
  savedBoards.value = change(savedBoards.value);
  void changeStored(change);
}
