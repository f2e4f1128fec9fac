// What a page remembers with its entry in the browser's history, so that Back finds it as it was left.

import { useLayoutEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';

/** How long a page may take to grow back to the height that it had. */
const SCROLL_WAIT_MS = 3000;

export const recall = <Value>(name: string): Value | undefined => history.state?.[name];

export function remember(name: string, value: unknown): void {
  try {
    if (recall(name) !== value) history.replaceState({ ...history.state, [name]: value }, '');
  } catch {
    // Safari limits how often an entry may change.
  }
}

/** As `useState`, but the value is still there after Back or a reload. */
export function useRemembered<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall<Value>(name) ?? initial);
  const set = (next: Value) => {
    remember(name, next);
    setValue(next);
  };
  return [value, set];
}

/** Goes back to the page of ours that led to this one. If none did, it goes to `path`. */
export function useGoBack(path: string): () => void {
  const { route, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  useLayoutEffect(() => void (wasPush && remember('hasPrevious', true)), []);
  return () => (recall('hasPrevious') ? history.back() : route(path));
}

/** The browser restores the scroll before the page is drawn again, when there may be nothing to scroll yet. */
export function keepScroll(): void {
  let until = 0;
  const restore = (top: number) => {
    if (performance.now() > until) return;
    scrollTo(0, top);
    if (Math.abs(scrollY - top) >= 1) requestAnimationFrame(() => restore(top));
  };
  const onClick = ({ target }: Event) => {
    until = 0;
    if (target instanceof Element && target.closest('a')) remember('scroll', scrollY);
  };
  addEventListener('click', onClick, true);
  addEventListener('popstate', () => {
    const top = recall<number>('scroll');
    until = top ? performance.now() + SCROLL_WAIT_MS : 0;
    if (top) requestAnimationFrame(() => restore(top));
  });
}
