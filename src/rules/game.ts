import { isOnBoard, opponent, type Point, type Side, STANDARD_SIZE, sideAt } from './board.ts';
import {
  type Clock,
  newClock,
  pressClock,
  remainingTime,
  rewindClock,
  startClock,
  stopClock,
  type TimeControl,
} from './clock.ts';
import {
  actorAt,
  type Choice,
  choicesOffered,
  firstSteps,
  lastStepOf,
  type Steps,
  sideAfter,
  sideToAct,
} from './opening.ts';
import { type Outcome, winningMarks } from './outcome.ts';
import { positionIn } from './position.ts';
import { DEFAULT_RULES, type Rule, type Ruleset } from './ruleset.ts';

export interface Game extends Ruleset, Steps {
  readonly size: number;
  readonly clock: Clock | null;
  /** The side whose offer of a draw stands. */
  readonly drawOffer: Side | null;
  readonly outcome: Outcome | null;
}

/** `side` is the side of the player who acts. In the Swap2 opening, their mark may be of the other. */
export type Action =
  | { readonly type: 'move'; readonly side: Side; readonly point: Point }
  | { readonly type: 'choose'; readonly side: Side; readonly choice: Choice }
  | { readonly type: 'resign'; readonly side: Side }
  | { readonly type: 'draw'; readonly side: Side; readonly action: 'offer' | 'accept' | 'decline' }
  /** Takes back the last step of `side`, and all that followed it. */
  | { readonly type: 'undo'; readonly side: Side }
  /** `tick` only lets time pass. `pause` and `resume` stop and start the clock. */
  | { readonly type: 'tick' | 'pause' | 'resume' };

export type Refusal =
  | 'game-over'
  | 'out-of-turn'
  | 'off-board'
  | 'occupied'
  | 'already-offered'
  | 'no-offer'
  | 'nothing-to-undo'
  | 'choice-due'
  | 'no-such-choice';

export type ActionResult =
  { readonly ok: true; readonly game: Game } | { readonly ok: false; readonly refusal: Refusal };

export function newGame(
  control: TimeControl | null = null,
  size = STANDARD_SIZE,
  { rule, opening } = DEFAULT_RULES,
): Game {
  return {
    size,
    rule,
    opening,
    moves: [],
    choices: [],
    clock: control && newClock(control),
    drawOffer: null,
    outcome: null,
  };
}

/** The side of the next mark. `sideToAct` says who places it. */
export const sideToMove = (game: Game): Side => sideAt(game.moves.length);

/** Infinity in a game with no clock. */
export const timeLeft = (game: Game, side: Side, now: number): number =>
  game.clock ? remainingTime(game.clock, (step) => actorAt(game, step), side, now) : Infinity;

/** How many marks `side` has on the board. */
export function movesBy(game: Game, side: Side): number {
  return Math.floor((game.moves.length + (side === 'x' ? 1 : 0)) / 2);
}

/** The one way in which a game changes. Once time has run out, any action ends the game as a loss on time. */
export function act(game: Game, action: Action, now: number): ActionResult {
  if (game.outcome) return refuse('game-over');
  const actor = sideToAct(game);
  if (timeLeft(game, actor, now) === 0) return finish(game, { winner: opponent(actor), reason: 'time' }, now);
  switch (action.type) {
    case 'move':
      return move(game, action.side, action.point, now);
    case 'choose':
      return choose(game, action.side, action.choice, now);
    case 'resign':
      return finish(game, { winner: opponent(action.side), reason: 'resigned' }, now);
    case 'draw':
      return draw(game, action.side, action.action, now);
    case 'undo':
      return undo(game, action.side, now);
    case 'pause':
      return allow(game.clock ? { ...game, clock: stopClock(game.clock, now) } : game);
    case 'resume':
      return allow(game.clock ? { ...game, clock: startClock(game.clock, now) } : game);
    case 'tick':
      return allow(game);
  }
}

/** Plays `moves` in order from an untimed start. A refusal comes with the ply of the move that was refused. */
export function playOut(
  moves: readonly Point[],
  size = STANDARD_SIZE,
  rule: Rule = 'freestyle',
): { ok: true; game: Game } | { ok: false; refusal: Refusal; ply: number } {
  let game = newGame(null, size, { rule, opening: 'free' });
  for (const [ply, point] of moves.entries()) {
    const acted = act(game, { type: 'move', side: sideAt(ply), point }, 0);
    if (!acted.ok) return { ...acted, ply };
    game = acted.game;
  }
  return { ok: true, game };
}

const allow = (game: Game): ActionResult => ({ ok: true, game });
const refuse = (refusal: Refusal): ActionResult => ({ ok: false, refusal });

function finish(game: Game, outcome: Outcome, now: number): ActionResult {
  return allow({ ...game, outcome, drawOffer: null, clock: game.clock && stopClock(game.clock, now) });
}

function move(game: Game, side: Side, point: Point, now: number): ActionResult {
  if (side !== sideToAct(game)) return refuse('out-of-turn');
  if (choicesOffered(game).length > 0) return refuse('choice-due');
  if (!isOnBoard(point, game.size)) return refuse('off-board');
  if (game.moves.includes(point)) return refuse('occupied');
  const next: Game = {
    ...game,
    moves: [...game.moves, point],
    clock: game.clock && pressClock(game.clock, now),
    // Moving refuses the opponent's offer, and leaves one's own standing.
    drawOffer: game.drawOffer === side ? side : null,
  };
  if (winningMarks(positionIn(next), point).length > 0) return finish(next, { winner: side, reason: 'five' }, now);
  if (next.moves.length === game.size ** 2) return finish(next, { winner: null, reason: 'full' }, now);
  return allow(next);
}

function choose(game: Game, side: Side, choice: Choice, now: number): ActionResult {
  if (side !== sideToAct(game)) return refuse('out-of-turn');
  if (!choicesOffered(game).includes(choice)) return refuse('no-such-choice');
  const next = { ...game, choices: [...game.choices, choice], clock: game.clock && pressClock(game.clock, now) };
  return allow({ ...next, drawOffer: game.drawOffer === side ? sideAfter(side, game, next) : null });
}

function draw(game: Game, side: Side, action: 'offer' | 'accept' | 'decline', now: number): ActionResult {
  if (action === 'offer' && game.drawOffer === null) return allow({ ...game, drawOffer: side });
  if (game.drawOffer !== opponent(side)) return refuse(action === 'offer' ? 'already-offered' : 'no-offer');
  // Two offers that cross are an agreement.
  if (action === 'decline') return allow({ ...game, drawOffer: null });
  return finish(game, { winner: null, reason: 'agreed' }, now);
}

function undo(game: Game, side: Side, now: number): ActionResult {
  const step = lastStepOf(game, side);
  if (step < 0) return refuse('nothing-to-undo');
  const clock = game.clock && rewindClock(game.clock, step, now);
  return allow({ ...game, ...firstSteps(game, step), clock, drawOffer: null });
}
