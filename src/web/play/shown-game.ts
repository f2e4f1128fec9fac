// A page of play opens ready for the next game. Only Back leads to the result that was on it.

import { useLayoutEffect } from 'preact/hooks';
import { recall, remember } from '../ui/history-state.ts';

const [opening] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
if (opening?.type === 'reload') remember('gameId', undefined);

/** Notes that this entry of the history shows that game. */
export const useShownGame = (id: string): void => useLayoutEffect(() => remember('gameId', id), [id]);

export const wasShown = (id: string): boolean => recall('gameId') === id;
