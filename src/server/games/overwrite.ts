import type { GameRecord } from './store.ts';

function copyInto(kept: readonly number[], next: readonly number[]): readonly number[] {
  const own = kept as number[];
  for (let index = 0; index < next.length; index++) own[index] = next[index] ?? 0;
  own.length = next.length;
  return own;
}

/**
 * Makes `kept` equal to `next`, in the objects that it has. Those must be its own, as they are when it has been read.
 *
 * A copy lasts until the next move, which is long enough to count as old memory. Replacing thousands of them a second
 * brings on full collections, each of which holds up every game for a few tenths of a second.
 */
export function overwrite(kept: GameRecord, next: GameRecord): void {
  const { online } = kept;
  const { game, lagQuota } = online;
  const { clock, moves } = game;
  const nextGame = next.online.game;
  const keptClock =
    clock && nextGame.clock
      ? Object.assign(clock, nextGame.clock, { spent: copyInto(clock.spent, nextGame.clock.spent) })
      : nextGame.clock;
  Object.assign(game, nextGame, { clock: keptClock, moves: copyInto(moves, nextGame.moves) });
  Object.assign(online, next.online, { game, lagQuota: Object.assign(lagQuota, next.online.lagQuota) });
  Object.assign(kept, next, { online });
}
