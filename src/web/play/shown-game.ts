// A game page opens on a new game, unless it is reached by Back and its history entry showed the finished one.

import { useLayoutEffect } from 'preact/hooks';
import { getHistoryState, setHistoryState } from '../ui/history-state.ts';

const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
if (navigation?.type === 'reload') setHistoryState('gameId', undefined);

/** Records in the current history entry which game it shows. */
export const useShownGame = (id: string): void => useLayoutEffect(() => setHistoryState('gameId', id), [id]);

export const wasShown = (id: string): boolean => getHistoryState('gameId') === id;
