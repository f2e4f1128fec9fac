import type { OnlineGame } from '../../online/fair-play.ts';
import type { Clock } from '../../rules/clock.ts';
import type { Game } from '../../rules/game.ts';
import type { StoredGame } from './store.ts';

type Open<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/** Online, nothing is taken back. */
function extend(kept: readonly number[], next: readonly number[]): void {
  for (let index = kept.length; index < next.length; index++) (kept as number[]).push(next[index] ?? 0);
}

function overwriteClock(kept: Open<Clock>, next: Clock): void {
  extend(kept.spent, next.spent);
  kept.elapsed = next.elapsed;
  kept.since = next.since;
}

function overwriteGame(kept: Open<Game>, next: Game): void {
  extend(kept.moves, next.moves);
  if (kept.clock && next.clock) overwriteClock(kept.clock, next.clock);
  kept.drawOffer = next.drawOffer;
  kept.outcome = next.outcome;
}

function overwriteOnline(kept: Open<OnlineGame>, next: OnlineGame): void {
  const lagQuota: Open<OnlineGame['lagQuota']> = kept.lagQuota;
  overwriteGame(kept.game, next.game);
  lagQuota.x = next.lagQuota.x;
  lagQuota.o = next.lagQuota.o;
  kept.at = next.at;
  kept.meetBy = next.meetBy;
  kept.turnSince = next.turnSince;
  kept.away = next.away;
  kept.offerFrom = next.offerFrom;
  kept.abortedBy = next.abortedBy;
}

/**
 * Makes `kept` equal to `next`, which a ruling made of it, in the objects that it has. Those must be its own, as they
 * are when it has been read.
 *
 * A copy lasts until the next move, which is long enough to count as old memory. Replacing thousands of them a second
 * brings on full collections, each of which holds up every game for a few tenths of a second.
 */
export function overwrite(kept: Open<StoredGame>, next: StoredGame): void {
  overwriteOnline(kept.online, next.online);
  kept.version = next.version;
  kept.revision = next.revision;
  kept.deadline = next.deadline;
  kept.seats = next.seats;
  kept.ratings = next.ratings;
  kept.rematch = next.rematch;
}
