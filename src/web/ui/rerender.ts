import { useReducer } from 'preact/hooks';

/** A function that has the component drawn again. */
export const useRedraw = (): (() => void) => useReducer<number, void>((count) => count + 1, 0)[1];
