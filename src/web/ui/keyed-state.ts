import { useMemo } from 'preact/hooks';
import { useRerender } from './rerender.ts';

/** As `useState`, but the value is reset to undefined when `key` changes. That costs no second render. */
export function useKeyedState<Value>(key: unknown): [Value | undefined, (value: Value | undefined) => void] {
  const slot = useMemo<{ value?: Value | undefined }>(() => ({}), [key]);
  const rerender = useRerender();
  const set = (value: Value | undefined) => {
    slot.value = value;
    rerender();
  };
  return [slot.value, set];
}
