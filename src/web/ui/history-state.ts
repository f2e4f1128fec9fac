// State that a page keeps in `history.state`, so that Back finds the page as it was left.

import { useLayoutEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';

/** How long a page may take to grow back to the height that it had. */
const SCROLL_WAIT_MS = 3000;

export const getHistoryState = <Value>(key: string): Value | undefined => history.state?.[key];

export function setHistoryState(key: string, value: unknown): void {
  try {
    if (getHistoryState(key) !== value) history.replaceState({ ...history.state, [key]: value }, '');
  } catch {
    // Safari limits the rate of `replaceState`.
  }
}

/** As `useState`, but the value is still there after Back or a reload. */
export function useHistoryState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => getHistoryState<Value>(key) ?? initial);
  const set = (next: Value) => {
    setHistoryState(key, next);
    setValue(next);
  };
  return [value, set];
}

/** Goes back if this page was reached by a link within the app, and otherwise goes to `path`. */
export function useGoBack(path: string): () => void {
  const { route, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  useLayoutEffect(() => void (wasPush && setHistoryState('hasPrevious', true)), []);
  return () => (getHistoryState('hasPrevious') ? history.back() : route(path));
}

/** The browser restores the scroll before the page has rendered, when it is still too short. So this retries. */
export function restoreScrollOnBack(): void {
  let until = 0;
  const restore = (top: number) => {
    if (performance.now() > until) return;
    scrollTo(0, top);
    if (Math.abs(scrollY - top) >= 1) requestAnimationFrame(() => restore(top));
  };
  const onClick = ({ target }: Event) => {
    until = 0;
    if (target instanceof Element && target.closest('a')) setHistoryState('scroll', scrollY);
  };
  addEventListener('click', onClick, true);
  addEventListener('popstate', () => {
    const top = getHistoryState<number>('scroll');
    until = top ? performance.now() + SCROLL_WAIT_MS : 0;
    if (top) requestAnimationFrame(() => restore(top));
  });
}
