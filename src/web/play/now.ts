import { useEffect, useReducer } from 'preact/hooks';

/** The time. With `everyMs`, the component is drawn again that often. */
export function useNow(everyMs: number | undefined): number {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = everyMs ? setInterval(redraw, everyMs) : undefined;
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
}
