// On a touch screen, the first tap previews a mark and the second places it.

import type { Point } from '../../rules/board.ts';
import { settings } from '../storage/settings.ts';
import { useKeyedState } from '../ui/keyed-state.ts';

/** The preview lasts until `positionKey` changes, and shows only while the player may move. */
export function useTapTwice(positionKey: unknown, mayMove: boolean) {
  const [tapped, setTapped] = useKeyedState<Point>(positionKey);
  return {
    preview: mayMove ? tapped : undefined,
    /** Takes a tap, click or key on `point`, and says what the caller should do with it. */
    choose(point: Point, byTouch: boolean, isFree: boolean): 'ignore' | 'preview' | 'play' {
      const isPlayable = mayMove && isFree;
      if (isPlayable && (!byTouch || !settings.value.tapTwice || point === tapped)) return 'play';
      setTapped(isPlayable ? point : undefined);
      return isPlayable ? 'preview' : 'ignore';
    },
  };
}
