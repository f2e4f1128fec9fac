import { useEffect } from 'preact/hooks';
import { useRerender } from '../ui/rerender.ts';

/** The current time. With `everyMs`, the component is rendered again that often. */
export function useNow(everyMs: number | undefined): number {
  const rerender = useRerender();
  useEffect(() => {
    const timer = everyMs ? setInterval(rerender, everyMs) : undefined;
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
}
