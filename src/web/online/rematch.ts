import { useEffect, useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { Snapshot } from '../../protocol/game.ts';
import { pathTo } from '../../protocol/pages.ts';

/** A rematch that begins while its game is on the screen is opened for every viewer. An earlier one is not. */
export function useFollowRematch({ rematch }: Snapshot): void {
  const { route } = useLocation();
  const nextId = rematch?.state === 'started' ? rematch.gameId : undefined;
  const knownId = useRef(nextId);
  useEffect(() => {
    if (nextId && nextId !== knownId.current) route(pathTo('game', nextId), true);
  }, [nextId]);
}
