// What becomes of a stored game, given who is present and what a player asks. Pure.

import { parsePoint } from '../../notation/pos.ts';
import type { Timeouts } from '../../online/fair-play.ts';
import { type PlayerAction, step, swapSides } from '../../online/step.ts';
import type { PlayerMessage, Said } from '../../protocol/game.ts';
import type { RefusalCode } from '../../protocol/refusals.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { openerSide } from '../../rules/opening.ts';
import type { Presence } from './presence.ts';
import { rematchAfter, withdrawIfAbsent } from './rematch.ts';
import { deadlineOf, type StoredGame } from './store.ts';

export interface PlayerRequest {
  readonly playerId: string | undefined;
  readonly message: PlayerMessage;
  readonly lagMs: number;
}

export interface Transition {
  /** The very same object if there is nothing to store. Time may have changed it even where there is a refusal. */
  readonly next: StoredGame;
  readonly refusal: RefusalCode | undefined;
  /** Both players want another game, which must be started as `next` is stored. */
  readonly isRematch: boolean;
  /** The side, in `next`, whose request was carried out. */
  readonly actor?: Side | undefined;
}

export const sideOf = ({ players }: StoredGame, playerId: string | undefined): Side | undefined =>
  players.x.id === playerId ? 'x' : players.o.id === playerId ? 'o' : undefined;

/** The request as a side's action, or the code of its refusal. */
function parseRequest(game: StoredGame, { playerId, message, lagMs }: PlayerRequest, { unconfirmedMs }: Presence) {
  const side = sideOf(game, playerId);
  if (!side) return 'not-a-player';
  if (message.type === 'rematch' && game.state.online.tournamentId) return 'no-rematch';
  if (message.type !== 'move') return { ...message, side };
  const point = parsePoint(message.point, game.state.online.game.size);
  if (point === undefined) return 'off-board';
  return {
    type: 'move',
    side,
    ply: message.ply,
    point,
    lagMs: Math.max(lagMs, unconfirmedMs[side]),
  } satisfies PlayerAction;
}

const saidAfter = (said: Said | undefined, latest: Said[number]): Said => [
  ...(said ?? []).filter(({ side }) => side !== latest.side),
  latest,
];

export const areSidesSwapped = (before: StoredGame, after: StoredGame): boolean =>
  openerSide(before.state.online.game) !== openerSide(after.state.online.game);

/** After a choice of Swap2 that exchanges the sides, all that belongs to a player follows them. */
const withSidesSwapped = ({ players, state, ...game }: StoredGame): StoredGame => ({
  ...game,
  players: swapSides(players),
  state: {
    ...state,
    connections: swapSides(state.connections),
    said: state.said?.map((phrase) => ({ ...phrase, side: opponent(phrase.side) })),
  },
});

/** Without a request, it only lets time pass and takes note of who is connected. */
export function applyRequest(
  game: StoredGame,
  request: PlayerRequest | undefined,
  presence: Presence,
  now: number,
  timeouts: Timeouts,
): Transition {
  const { state } = game;
  const { connections, outage, downtimeMs } = presence;
  // In a slow game nobody counts as away, so the offer of a rematch stands.
  const isSlow = state.online.slow !== undefined;
  const connected = { x: isSlow || connections.x.length > 0, o: isSlow || connections.o.length > 0 };
  const parsed = request && parseRequest(game, request, presence);
  const action = typeof parsed === 'object' && parsed.type !== 'rematch' && parsed.type !== 'say' ? parsed : undefined;
  const { online, refusal: refusedByRules } = step(state.online, action, {
    now,
    connected,
    timeouts,
    outage,
    downtimeMs,
  });
  let refusal: RefusalCode | undefined = typeof parsed === 'string' ? parsed : refusedByRules;

  let rematch = withdrawIfAbsent(state.rematch, connected);
  let isRematch = false;
  if (typeof parsed === 'object' && parsed.type === 'rematch') {
    const answer = state.online.game.outcome
      ? rematchAfter(rematch, parsed.side, parsed.action, connected)
      : 'game-not-over';
    if (answer === 'agreed') isRematch = true;
    else if (typeof answer === 'string') refusal = answer;
    else rematch = answer;
  }

  let { said } = state;
  if (typeof parsed === 'object' && parsed.type === 'say')
    said = saidAfter(said, { side: parsed.side, phrase: parsed.phrase, ply: online.game.moves.length });

  const changesSnapshot = online !== state.online || rematch !== state.rematch || said !== state.said || isRematch;
  const isOverdue = game.deadline !== null && game.deadline <= now;
  if (!changesSnapshot && !isOverdue && connections === state.connections) return { next: game, refusal, isRematch };
  const next: StoredGame = {
    ...game,
    version: game.version + Number(changesSnapshot),
    revision: game.revision + 1,
    deadline: deadlineOf(online, timeouts),
    state: { ...state, online, connections, rematch, said },
  };
  const actor = typeof parsed === 'object' && !refusal ? parsed.side : undefined;
  return areSidesSwapped(game, next)
    ? { next: withSidesSwapped(next), refusal, isRematch, actor: actor && opponent(actor) }
    : { next, refusal, isRematch, actor };
}
