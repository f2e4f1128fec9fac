import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Snapshot } from '../../protocol/game.ts';
import { pathTo } from '../../protocol/pages.ts';
import { request } from '../api/http.ts';
import { closeNotifications } from '../push/subscription.ts';
import { me } from '../session/session.ts';
import type { SlowGame } from './format.ts';
import { forgetGame, keepSnapshot, ownSide, slowGameOf, slowGames } from './games.ts';
import { lastSync } from './turns.ts';
import { dropMove, unsentMoves } from './unsent.ts';

/**
 * The latest that is known of a slow game, from the device or from what its page has `received`. A finished one is taken
 * off the player's list, and stays on the screen.
 */
export function useSlowGame(id: string, received: Snapshot | undefined): SlowGame | undefined {
  const fresh = useMemo(() => (received?.daysPerMove ? slowGameOf(received, Date.now()) : undefined), [received]);
  useEffect(() => received && keepSnapshot(received), [received, me.value?.id]);
  const stored = slowGames.value[id];
  const shown = useRef<SlowGame | undefined>(undefined);
  shown.current = [stored, fresh, shown.current]
    .flatMap((game) => (game?.snapshot.id === id ? game : []))
    .sort((a, b) => b.snapshot.version - a.snapshot.version)[0];

  // A sync follows each push message, and each return to the app.
  const syncedAt = lastSync.value.at;
  useEffect(() => {
    if (document.hidden) return;
    void closeNotifications(pathTo('game', id));
    const { result, rematch } = stored?.snapshot ?? {};
    // An offer of a rematch stays on the list until it is answered.
    const isAsked = stored && rematch?.state === 'offered' && rematch.side !== ownSide(stored.snapshot);
    if (result && !isAsked)
      request(`games/${id}/seen`, {}).then(
        () => forgetGame(id),
        () => {},
      );
  }, [id, stored?.snapshot.version, syncedAt]);
  useEffect(() => () => void (unsentMoves.peek()[id]?.isLate && dropMove(id)), [id]);
  return shown.current;
}
