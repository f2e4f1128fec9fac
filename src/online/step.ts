// An online game as a pure function of what the players do, who is connected, and the time.

import { opponent, type Point, SIDES, type Side, STANDARD_SIZE } from '../rules/board.ts';
import {
  newClock,
  refundTime,
  startClock,
  stopClock,
  stopClockAsOf,
  type TimeControl,
  turnTime,
} from '../rules/clock.ts';
import { type Action, act, type Game, newGame, type Refusal } from '../rules/game.ts';
import { openerSide, placerOf, sideToAct, stepCount } from '../rules/opening.ts';
import type { Outcome } from '../rules/outcome.ts';
import { DEFAULT_RULES } from '../rules/ruleset.ts';
import {
  ABORTED,
  type Absence,
  type BySide,
  deadlinesOf,
  hasBegun,
  isWaitingForMover,
  MEETING_MS,
  OFFER_WAIT_PLIES,
  type OnlineGame,
  returnTimeOf,
  type SlowPace,
  type Timeouts,
} from './fair-play.ts';

/** Lag is given back from a quota, which each move tops up. */
const LAG = { maxPerMove: 1000, quota: 3000, gain: 300 };

/** Two players who lose the same network are found gone within this long of each other. */
const SAME_CUT_MS = 10_000;

export type PlayerAction =
  /** `ply` is the number of moves that the player has seen. `lagMs` is the server's own measure. */
  | { readonly type: 'move'; readonly side: Side; readonly ply: number; readonly point: Point; readonly lagMs: number }
  | Extract<Action, { type: 'choose' | 'resign' | 'draw' }>;

type OnlineRefusal = Refusal | 'wrong-ply' | 'offer-too-soon';

export interface Outage {
  readonly from: number;
  readonly to: number;
}

export interface StepContext {
  readonly now: number;
  readonly connected: BySide<boolean>;
  readonly timeouts: Timeouts;
  /** A time for which the server was down, and for which this game has yet to be compensated. */
  readonly outage?: Outage | undefined;
  /** How long the site has been down, in all its life. Slow games are compensated by this. */
  readonly downtimeMs?: number;
}

/** `online` is the very same object if nothing changed. Time may have changed it even where there is a refusal. */
export interface StepResult {
  readonly online: OnlineGame;
  readonly refusal?: OnlineRefusal;
}

export function newOnlineGame(
  control: TimeControl | null,
  now: number,
  waitsForBoth: boolean,
  rules = DEFAULT_RULES,
): OnlineGame {
  const absence: Absence = { since: now, cause: 'before' };
  // Under Swap2 the thinking starts early, so only the first mark is off the clock.
  const freePlies = rules.opening === 'swap2' ? 1 : 2;
  return {
    game: { ...newGame(null, STANDARD_SIZE, rules), clock: control && { ...newClock(control), freePlies } },
    at: now,
    meetBy: waitsForBoth ? now + MEETING_MS : null,
    turnSince: now,
    away: { x: absence, o: absence },
    offerFrom: { x: 0, o: 0 },
    lagQuota: { x: LAG.quota, o: LAG.quota },
    abortedBy: null,
  };
}

export const newSlowGame = (slow: SlowPace, now: number, rules = DEFAULT_RULES): OnlineGame => ({
  ...newOnlineGame(null, now, false, rules),
  slow,
  away: { x: null, o: null },
});

/** Moves a slow game's deadline on by the time that the site has been down since the game last changed. */
export function compensateDowntime(online: OnlineGame, downtimeMs: number): OnlineGame {
  const { slow, game, turnSince } = online;
  if (!slow || game.outcome || downtimeMs <= slow.downtimeMs) return online;
  return { ...online, slow: { ...slow, downtimeMs }, turnSince: turnSince + downtimeMs - slow.downtimeMs };
}

export function step(before: OnlineGame, action: PlayerAction | undefined, context: StepContext): StepResult {
  const present = before.slow
    ? expire(compensateDowntime(before, context.downtimeMs ?? 0), context)
    : updatePresence(expire(compensateOutage(before, context), context), context);
  const result = action ? applyAction(present, action, context.now) : { online: present };
  if (result.online === before) return result;
  const online = { ...result.online, game: setClock(result.online, context.now), at: context.now };
  return { ...result, online };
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
function compensateOutage(online: OnlineGame, { outage, now, connected, timeouts }: StepContext): OnlineGame {
  if (!outage || online.game.outcome) return online;
  const { game, away } = online;
  const from = Math.max(outage.from, online.turnSince);
  const absenceOf = (side: Side): Absence | null => {
    if (connected[side]) return null;
    // Whoever left first is still the first to run out of time.
    const isLater = (away[side]?.since ?? now) > (away[opponent(side)]?.since ?? now);
    return { since: outage.to + Number(isLater), cause: !hasBegun(game) ? 'before' : (away[side]?.cause ?? 'outage') };
  };
  const meetingMs = Math.max(returnTimeOf(online), timeouts.firstMoveMs, (online.meetBy ?? 0) - from);
  return {
    ...online,
    game: { ...game, clock: game.clock && stopClockAsOf(game.clock, from) },
    meetBy: hasBegun(game) ? null : outage.to + meetingMs,
    turnSince: now,
    away: { x: absenceOf('x'), o: absenceOf('o') },
  };
}

function expire(online: OnlineGame, { now, timeouts }: StepContext): OnlineGame {
  const [due] = deadlinesOf(online, timeouts);
  if (!due || due.at > now) return online;
  const isToBlame = due.outcome === ABORTED && due.side && online.away[due.side]?.cause !== 'outage';
  return end(online, due.outcome, due.at, isToBlame ? due.side : null);
}

/** Since when a tournament game has been cut off, if its second player has just gone soon after the first. */
function startOfSharedCut(
  { tournamentId, meetBy, away }: OnlineGame,
  { now, connected }: StepContext,
): number | undefined {
  if (!tournamentId || meetBy !== null || connected.x || connected.o || (away.x && away.o)) return undefined;
  const { since = now, cause = 'left' } = away.x ?? away.o ?? {};
  return cause !== 'outage' && now - since <= SAME_CUT_MS ? since : undefined;
}

function updatePresence(before: OnlineGame, context: StepContext): OnlineGame {
  const { now, connected } = context;
  if (before.game.outcome) return before;
  // The room's Wi-Fi may have lost its power while the laptop runs on.
  const from = startOfSharedCut(before, context);
  if (from !== undefined)
    return compensateOutage({ ...before, away: { x: null, o: null } }, { ...context, outage: { from, to: now } });
  let online = before;
  for (const side of SIDES) {
    if (connected[side] === (online.away[side] === null)) continue;
    const absence: Absence | null = connected[side]
      ? null
      : { since: now, cause: hasBegun(online.game) ? 'left' : 'before' };
    online = { ...online, away: { ...online.away, [side]: absence } };
  }
  const haveMet = online.meetBy !== null && connected.x && connected.o;
  return haveMet || (isWaitingForMover(before) && !isWaitingForMover(online))
    ? { ...online, meetBy: null, turnSince: now }
    : online;
}

/** The clock runs in a game that goes on, unless its players have yet to meet, or the mover has not been back since an outage. */
function setClock(online: OnlineGame, now: number): Game {
  const { game } = online;
  if (!game.clock || game.outcome) return game;
  return {
    ...game,
    clock: (online.meetBy !== null || isWaitingForMover(online) ? stopClock : startClock)(game.clock, now),
  };
}

/** Whether the action has been carried out already, as when it is sent again after a dropped connection. */
function isRepeat(game: Game, action: PlayerAction): boolean {
  if (action.type === 'move')
    return game.moves[action.ply] === action.point && placerOf(game, action.ply) === action.side;
  return action.type === 'choose' && game.choices[Number(action.side === openerSide(game))] === action.choice;
}

export const swapSides = <Value>({ x, o }: BySide<Value>): BySide<Value> => ({ x: o, o: x });

function applyAction(online: OnlineGame, action: PlayerAction, now: number): StepResult {
  const { game } = online;
  const ply = game.moves.length;
  if (isRepeat(game, action)) return { online };
  if (game.outcome) return { online, refusal: 'game-over' };
  if (action.type === 'resign' && !hasBegun(game)) {
    // Giving up on a friend who has not come is nobody's fault. In a tournament it would claim the point too early.
    return { online: end(online, ABORTED, now, online.meetBy === null || online.tournamentId ? action.side : null) };
  }
  if (action.type === 'move' && action.side === sideToAct(game) && action.ply !== ply)
    return { online, refusal: 'wrong-ply' };
  if (
    action.type === 'draw' &&
    action.action === 'offer' &&
    game.drawOffer === null &&
    ply < online.offerFrom[action.side]
  ) {
    return { online, refusal: 'offer-too-soon' };
  }

  const refunded = action.type === 'move' ? refundLag(online, action.side, action.lagMs, now) : online;
  const acted = act(refunded.game, action, now);
  if (!acted.ok) return { online, refusal: acted.refusal };
  if (acted.game.outcome?.reason === 'agreed' && !hasBegun(game)) return { online: end(online, ABORTED, now, null) };
  let next = {
    ...refunded,
    game: acted.game,
    turnSince: stepCount(acted.game) > stepCount(game) ? now : online.turnSince,
  };
  const other = opponent(action.side);
  if (game.drawOffer === other && acted.game.drawOffer === null) {
    next = { ...next, offerFrom: { ...next.offerFrom, [other]: acted.game.moves.length + OFFER_WAIT_PLIES } };
  }
  if (!hasBegun(game) && hasBegun(acted.game)) {
    // Whoever is away as the game begins has the whole 20 s from here.
    const absence: Absence = { since: now, cause: 'before' };
    next = { ...next, meetBy: null, away: { x: next.away.x && absence, o: next.away.o && absence } };
  }
  if (openerSide(acted.game) === openerSide(game)) return { online: next };
  // What belongs to a player follows them to their new side.
  const { away, offerFrom, lagQuota } = next;
  return { online: { ...next, away: swapSides(away), offerFrom: swapSides(offerFrom), lagQuota: swapSides(lagQuota) } };
}

function refundLag(online: OnlineGame, side: Side, lagMs: number, now: number): OnlineGame {
  const { game, lagQuota } = online;
  if (!game.clock) return online;
  const refund = Math.min(lagMs, LAG.maxPerMove, lagQuota[side], turnTime(game.clock, now));
  return {
    ...online,
    game: { ...game, clock: refundTime(game.clock, refund) },
    lagQuota: { ...lagQuota, [side]: Math.min(LAG.quota, lagQuota[side] - refund + LAG.gain) },
  };
}
