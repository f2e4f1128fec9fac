import { useReducer } from 'preact/hooks';

/** Returns a function that renders the component again. */
export const useRerender = (): (() => void) => useReducer<number, void>((count) => count + 1, 0)[1];
