import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { LocationProvider } from 'preact-iso';
import { currentAddress, hrefOf } from '../ui/address.ts';

/** In place of `LocationProvider`, for the single file, whose own address can change only after the `#`. */
export function HashLocation({ children }: { children: ComponentChildren }) {
  const [visit, setVisit] = useState({ wasPush: false });
  const route = (url: string, replace = false) => {
    history[replace ? 'replaceState' : 'pushState'](null, '', hrefOf(url));
    setVisit({ wasPush: !replace });
  };
  useLayoutEffect(() => {
    addEventListener('popstate', () => setVisit({ wasPush: false }));
    addEventListener('click', (event) => {
      const href = (event.target as Element).closest('a')?.getAttribute('href');
      if (!href?.startsWith('/')) return;
      event.preventDefault();
      route(href);
    });
  }, []);
  const value = useMemo(() => {
    const { pathname, search } = currentAddress();
    const query = Object.fromEntries(new URLSearchParams(search));
    const [back, forward] = [() => history.back(), () => history.forward()];
    return { ...visit, url: pathname + search, path: pathname, query, route, back, forward };
  }, [visit]);
  return <LocationProvider.ctx.Provider value={value}>{children}</LocationProvider.ctx.Provider>;
}
