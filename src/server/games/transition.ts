// What becomes of a stored game, given who is present and what a player asks. Pure.

import { parsePoint } from '../../notation/pos.ts';
import type { Timeouts } from '../../online/fair-play.ts';
import { type Intent, step } from '../../online/step.ts';
import type { PlayerMessage } from '../../protocol/game.ts';
import type { RefusalCode } from '../../protocol/refusals.ts';
import type { Side } from '../../rules/board.ts';
import type { Presence } from './presence.ts';
import { rematchAfter, rematchAmong } from './rematch.ts';
import { deadlineOf, type StoredGame } from './store.ts';

export interface Request {
  readonly playerId: string | undefined;
  readonly message: Exclude<PlayerMessage, { type: 'say' }>;
  readonly lagMs: number;
}

export interface Ruling {
  /** The very same object if there is nothing to store. Time may have changed it even where there is a refusal. */
  readonly next: StoredGame;
  readonly refusal: RefusalCode | undefined;
  /** Both want another game, which storing `next` must make. */
  readonly isRematch: boolean;
}

export const sideOf = ({ players }: StoredGame, playerId: string | undefined): Side | undefined =>
  players.x.id === playerId ? 'x' : players.o.id === playerId ? 'o' : undefined;

function intentOf(record: StoredGame, { playerId, message, lagMs }: Request, { unheardMs }: Presence) {
  const side = sideOf(record, playerId);
  if (!side) return 'not-a-player';
  if (message.type !== 'move') return { ...message, side };
  const point = parsePoint(message.point, record.online.game.size);
  if (point === undefined) return 'off-board';
  return { type: 'move', side, ply: message.ply, point, lagMs: Math.max(lagMs, unheardMs[side]) } satisfies Intent;
}

/** Nearly every move puts the deadline off. One that is stored a little early costs only a look, and spares its index. */
function deadlineToStore(stored: number | null, due: number | null, now: number): number | null {
  return stored !== null && due !== null && stored <= due && stored - now > (due - now) / 2 ? stored : due;
}

export function judge(
  record: StoredGame,
  request: Request | undefined,
  presence: Presence,
  now: number,
  timeouts: Timeouts,
): Ruling {
  const { seats, outage } = presence;
  const connected = { x: seats.x.length > 0, o: seats.o.length > 0 };
  const asked = request && intentOf(record, request, presence);
  const intent = typeof asked === 'object' && asked.type !== 'rematch' ? asked : undefined;
  const { online, refusal: refusedByRules } = step(record.online, intent, { now, connected, timeouts, outage });
  let refusal: RefusalCode | undefined = typeof asked === 'string' ? asked : refusedByRules;

  let rematch = rematchAmong(record.rematch, connected);
  let isRematch = false;
  if (typeof asked === 'object' && asked.type === 'rematch') {
    const answer = record.online.game.outcome
      ? rematchAfter(rematch, asked.side, asked.action, connected)
      : 'game-not-over';
    if (answer === 'agreed') isRematch = true;
    else if (typeof answer === 'string') refusal = answer;
    else rematch = answer;
  }

  const isShown = online !== record.online || rematch !== record.rematch || isRematch;
  const isOverdue = record.deadline !== null && record.deadline <= now;
  if (!isShown && !isOverdue && seats === record.seats) return { next: record, refusal, isRematch };
  // Spelled out, as in `amend`.
  const next: StoredGame = {
    id: record.id,
    version: record.version + Number(isShown),
    revision: record.revision + 1,
    deadline: deadlineToStore(record.deadline, deadlineOf(online, timeouts), now),
    rated: record.rated,
    paired: record.paired,
    players: record.players,
    playersText: record.playersText,
    online,
    seats,
    ratings: record.ratings,
    rematch,
  };
  return { next, refusal, isRematch };
}
