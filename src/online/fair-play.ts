// What online play adds to a game: who is there, and what runs out when. `step.ts` moves it forward.

import { opponent, SIDES, type Side } from '../rules/board.ts';
import { type Game, timeLeft } from '../rules/game.ts';
import { type Steps, sideToAct, stageOf } from '../rules/opening.ts';
import type { Outcome } from '../rules/outcome.ts';

export const DAY_MS = 86_400_000;
export const LEAVE_MS = 20_000;
/** How long a challenge's game waits for both players to be there. */
export const MEETING_MS = 600_000;
/** How long a game waits for its players after an outage of ours. */
export const RETURN_MS = 60_000;
/** In a tournament, whose whole room may have lost its power. */
export const TOURNAMENT_RETURN_MS = 300_000;
/** After a refusal, the same player waits this many plies to offer a draw again. */
export const OFFER_WAIT_PLIES = 10;

/** Swap2's first choice needs thought, so it has this many times as long as a first move. */
const CHOICE_FACTOR = 2;

/** The operator's settings. */
export interface Timeouts {
  readonly firstMoveMs: number;
  readonly stallMs: number;
}

export const DEFAULT_TIMEOUTS: Timeouts = { firstMoveMs: 30_000, stallMs: 180_000 };

export interface Absence {
  readonly since: number;
  /** Only one who `left` loses for it. Being away from `before` the game began, or since an `outage`, aborts it. */
  readonly cause: 'left' | 'before' | 'outage';
}

export type BySide<Value> = Readonly<Record<Side, Value>>;

/** A slow game has no clock and takes no note of who is connected. Each move has a deadline. */
export interface SlowPace {
  readonly daysPerMove: number;
  /** The site's total downtime when the game last changed. What has been added since is owed to the mover. */
  readonly downtimeMs: number;
}

export interface OnlineGame {
  readonly game: Game;
  /** Absent from a live game. */
  readonly slow?: SlowPace | undefined;
  readonly tournamentId?: string | undefined;
  /** When the game last changed. */
  readonly at: number;
  /** While the players have yet to be there together: until when they may take. */
  readonly meetBy: number | null;
  readonly turnSince: number;
  readonly away: BySide<Absence | null>;
  /** The ply from which a side may offer a draw. */
  readonly offerFrom: BySide<number>;
  /** Milliseconds of lag that a side can still be given back. */
  readonly lagQuota: BySide<number>;
  /** Who let the game be aborted, if anyone is to blame. */
  readonly abortedBy: Side | null;
}

export interface Deadline {
  readonly at: number;
  readonly kind: 'meeting' | 'start' | 'time' | 'idle' | 'away';
  /** Who must act to avert it. */
  readonly side: Side | null;
  readonly outcome: Outcome;
}

export const ABORTED: Outcome = { winner: null, reason: 'aborted' };

/** Whether both players have acted. */
export const hasBegun = ({ opening, moves, choices }: Steps): boolean =>
  opening === 'swap2' ? choices.length > 0 : moves.length >= 2;

/** No time passes for a player who has not been back since our outage. */
export const isWaitingForMover = (online: OnlineGame): boolean =>
  online.away[sideToAct(online.game)]?.cause === 'outage';

export const returnTimeOf = ({ tournamentId }: OnlineGame): number => (tournamentId ? TOURNAMENT_RETURN_MS : RETURN_MS);

/** Every way in which the game will end if nobody acts, soonest first. */
export function deadlinesOf(online: OnlineGame, timeouts: Timeouts): Deadline[] {
  const { game, meetBy, turnSince } = online;
  const mover = sideToAct(game);
  const winner = opponent(mover);
  if (game.outcome) return [];
  if (online.slow) {
    const due = { at: turnSince + online.slow.daysPerMove * DAY_MS, side: mover };
    return [
      hasBegun(game)
        ? { ...due, kind: 'time', outcome: { winner, reason: 'time' } }
        : { ...due, kind: 'start', outcome: ABORTED },
    ];
  }
  if (meetBy !== null) return [{ at: meetBy, kind: 'meeting', side: null, outcome: ABORTED }];

  const deadlines: Deadline[] = [];
  if (game.clock && game.clock.since !== null) {
    const at = game.clock.since + timeLeft(game, mover, game.clock.since);
    deadlines.push({ at, kind: 'time', side: mover, outcome: hasBegun(game) ? { winner, reason: 'time' } : ABORTED });
  }
  if (!hasBegun(game)) {
    const at = turnSince + timeouts.firstMoveMs * (stageOf(game) === 'first-choice' ? CHOICE_FACTOR : 1);
    deadlines.push({ at, kind: 'start', side: mover, outcome: ABORTED });
    return deadlines.sort((a, b) => a.at - b.at);
  }
  if (!isWaitingForMover(online)) {
    deadlines.push({
      at: turnSince + timeouts.stallMs,
      kind: 'idle',
      side: mover,
      outcome: { winner, reason: 'idle' },
    });
  }
  for (const side of SIDES) {
    const absence = online.away[side];
    if (!absence) continue;
    const at = absence.since + (absence.cause === 'outage' ? returnTimeOf(online) : LEAVE_MS);
    const outcome: Outcome = absence.cause === 'left' ? { winner: opponent(side), reason: 'left' } : ABORTED;
    deadlines.push({ at, kind: 'away', side, outcome });
  }
  return deadlines.sort((a, b) => a.at - b.at);
}
