import { useEffect } from 'preact/hooks';
import { useRedraw } from '../ui/rerender.ts';

/** The time. With `everyMs`, the component is drawn again that often. */
export function useNow(everyMs: number | undefined): number {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = everyMs ? setInterval(redraw, everyMs) : undefined;
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
}
