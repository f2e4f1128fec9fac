// An online game as a pure function of what the players do, who is connected, and the time.

import { opponent, type Point, SIDES, type Side, sideAt } from '../rules/board.ts';
import {
  giveBack,
  newClock,
  startClock,
  stopClock,
  stopClockAsOf,
  type TimeControl,
  turnTime,
} from '../rules/clock.ts';
import { type Action, act, type Game, newGame, type Refusal, sideToMove, withClock } from '../rules/game.ts';
import type { Outcome } from '../rules/outcome.ts';
import {
  ABORTED,
  type Absence,
  type BySide,
  deadlinesOf,
  hasBegun,
  isHeld,
  MEETING_MS,
  OFFER_WAIT_PLIES,
  type OnlineGame,
  RETURN_MS,
  type Timeouts,
  withSide,
} from './fair-play.ts';

/** Lag is given back from a quota, which each move tops up. */
const LAG = { mostAMove: 1000, quota: 3000, gain: 300 };

export type Intent =
  /** `ply` is the number of moves that the player has seen. `lagMs` is the server's own measure. */
  | { readonly type: 'move'; readonly side: Side; readonly ply: number; readonly point: Point; readonly lagMs: number }
  | Extract<Action, { type: 'resign' | 'draw' }>;

type OnlineRefusal = Refusal | 'wrong-ply' | 'offer-too-soon';

export interface Outage {
  readonly from: number;
  readonly to: number;
}

export interface World {
  readonly now: number;
  readonly connected: BySide<boolean>;
  readonly timeouts: Timeouts;
  /** A time for which the server was down, and which this game has yet to be forgiven. */
  readonly outage?: Outage | undefined;
}

/** `online` is the very same object if nothing changed. Time may have changed it even where there is a refusal. */
export interface Stepped {
  readonly online: OnlineGame;
  readonly refusal?: OnlineRefusal;
}

export function newOnlineGame(control: TimeControl | null, now: number, waitsForBoth: boolean): OnlineGame {
  const absence: Absence = { since: now, cause: 'before' };
  return {
    game: { ...newGame(), clock: control && { ...newClock(control), freePlies: 2 } },
    at: now,
    meetBy: waitsForBoth ? now + MEETING_MS : null,
    turnSince: now,
    away: { x: absence, o: absence },
    offerFrom: { x: 0, o: 0 },
    lagQuota: { x: LAG.quota, o: LAG.quota },
    abortedBy: null,
  };
}

export function step(before: OnlineGame, intent: Intent | undefined, world: World): Stepped {
  const present = noticePresence(expire(forgiveOutage(before, world), world), world);
  const stepped = intent ? carryOut(present, intent, world.now) : { online: present };
  if (stepped.online === before) return stepped;
  const online = amend(stepped.online, { game: setClock(stepped.online, world.now), at: world.now });
  return stepped.refusal ? { online, refusal: stepped.refusal } : { online };
}

/** As a spread would, but several times faster, and every game keeps one shape. Each online move comes through here. */
function amend(online: OnlineGame, change: Partial<OnlineGame>): OnlineGame {
  const { game = online.game, at = online.at, meetBy = online.meetBy, turnSince = online.turnSince } = change;
  const { away = online.away, offerFrom = online.offerFrom, lagQuota = online.lagQuota } = change;
  const { abortedBy = online.abortedBy } = change;
  return { game, at, meetBy, turnSince, away, offerFrom, lagQuota, abortedBy };
}

function end(online: OnlineGame, outcome: Outcome, at: number, abortedBy: Side | null): OnlineGame {
  const { game } = online;
  return {
    ...online,
    abortedBy,
    game: { ...game, outcome, drawOffer: null, clock: game.clock && stopClock(game.clock, at) },
  };
}

/** Gives the mover back the time since the outage began, and gives everyone time to return from when it ended. */
function forgiveOutage(online: OnlineGame, { outage, now, connected, timeouts }: World): OnlineGame {
  if (!outage || online.game.outcome) return online;
  const { game, away } = online;
  const from = Math.max(outage.from, online.turnSince);
  const absenceOf = (side: Side): Absence | null => {
    if (connected[side]) return null;
    // Whoever left first is still the first to run out of time.
    const isLater = (away[side]?.since ?? now) > (away[opponent(side)]?.since ?? now);
    return { since: outage.to + Number(isLater), cause: !hasBegun(game) ? 'before' : (away[side]?.cause ?? 'outage') };
  };
  const meetingMs = Math.max(RETURN_MS, timeouts.firstMoveMs, (online.meetBy ?? 0) - from);
  return amend(online, {
    game: withClock(game, game.clock && stopClockAsOf(game.clock, from)),
    meetBy: hasBegun(game) ? null : outage.to + meetingMs,
    turnSince: now,
    away: { x: absenceOf('x'), o: absenceOf('o') },
  });
}

function expire(online: OnlineGame, { now, timeouts }: World): OnlineGame {
  const [due] = deadlinesOf(online, timeouts);
  if (!due || due.at > now) return online;
  const isToBlame = due.outcome === ABORTED && due.side && online.away[due.side]?.cause !== 'outage';
  return end(online, due.outcome, due.at, isToBlame ? due.side : null);
}

function noticePresence(before: OnlineGame, { now, connected }: World): OnlineGame {
  if (before.game.outcome) return before;
  let online = before;
  for (const side of SIDES) {
    if (connected[side] === (online.away[side] === null)) continue;
    const absence: Absence | null = connected[side]
      ? null
      : { since: now, cause: hasBegun(online.game) ? 'left' : 'before' };
    online = amend(online, { away: withSide(online.away, side, absence) });
  }
  const haveMet = online.meetBy !== null && connected.x && connected.o;
  return haveMet || (isHeld(before) && !isHeld(online)) ? amend(online, { meetBy: null, turnSince: now }) : online;
}

/** The clock runs in a game that goes on, unless its mover is held. */
function setClock(online: OnlineGame, now: number): Game {
  const { game } = online;
  if (!game.clock || game.outcome) return game;
  return withClock(game, (isHeld(online) ? stopClock : startClock)(game.clock, now));
}

function carryOut(online: OnlineGame, intent: Intent, now: number): Stepped {
  const { game } = online;
  const ply = game.moves.length;
  if (intent.type === 'move' && game.moves[intent.ply] === intent.point && sideAt(intent.ply) === intent.side) {
    // Sent twice, as after a dropped connection.
    return { online };
  }
  if (game.outcome) return { online, refusal: 'game-over' };
  if (intent.type === 'resign' && !hasBegun(game)) {
    // Giving up on a friend who has not come is nobody's fault.
    return { online: end(online, ABORTED, now, online.meetBy === null ? intent.side : null) };
  }
  if (intent.type === 'move' && intent.side === sideToMove(game) && intent.ply !== ply)
    return { online, refusal: 'wrong-ply' };
  if (
    intent.type === 'draw' &&
    intent.action === 'offer' &&
    game.drawOffer === null &&
    ply < online.offerFrom[intent.side]
  ) {
    return { online, refusal: 'offer-too-soon' };
  }

  const refunded = intent.type === 'move' ? refundLag(online, intent.side, intent.lagMs, now) : online;
  const acted = act(refunded.game, intent, now);
  if (!acted.ok) return { online, refusal: acted.refusal };
  if (acted.game.outcome?.reason === 'agreed' && !hasBegun(game)) return { online: end(online, ABORTED, now, null) };
  let next = amend(refunded, { game: acted.game, turnSince: intent.type === 'move' ? now : online.turnSince });
  const other = opponent(intent.side);
  if (game.drawOffer === other && acted.game.drawOffer === null) {
    next = amend(next, { offerFrom: withSide(next.offerFrom, other, acted.game.moves.length + OFFER_WAIT_PLIES) });
  }
  if (!hasBegun(game) && hasBegun(acted.game)) {
    // Whoever is away as the game begins has the whole 20 s from here.
    const away = withSide<Absence | null>(next.away, other, next.away[other] && { since: now, cause: 'before' });
    next = amend(next, { meetBy: null, away });
  }
  return { online: next };
}

function refundLag(online: OnlineGame, side: Side, lagMs: number, now: number): OnlineGame {
  const { game, lagQuota } = online;
  if (!game.clock) return online;
  const refund = Math.min(lagMs, LAG.mostAMove, lagQuota[side], turnTime(game.clock, now));
  return amend(online, {
    game: withClock(game, giveBack(game.clock, refund)),
    lagQuota: withSide(lagQuota, side, Math.min(LAG.quota, lagQuota[side] - refund + LAG.gain)),
  });
}
