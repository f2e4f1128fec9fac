// A finished game as a line of NDJSON, or as a game of an SGF collection.

import { gameTreeOf } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import { makeSgf } from '../../notation/sgf.ts';
import { withBotLabel } from '../../protocol/bot-label.ts';
import type { ExportedGame } from '../../protocol/exports.ts';
import type { GameSummary } from '../../protocol/players.ts';
import { ratingChangeOf } from '../games/snapshot.ts';
import type { GameState } from '../games/state.ts';

export interface FinishedGame {
  readonly summary: GameSummary;
  readonly state: GameState;
  /** Only in a tournament's own export. */
  readonly event?: { readonly name: string; readonly round: number } | undefined;
}

const SGF_REASONS: Partial<Record<string, string>> = { resigned: 'R', time: 'T', left: 'F', idle: 'T' };

function toLine({ summary, state, event }: FinishedGame): string {
  const { game, tournamentId } = state.online;
  const exported: ExportedGame = {
    ...summary,
    moves: game.moves.map((point) => makePoint(point, game.size)),
    choices: game.opening === 'swap2' ? [...game.choices] : undefined,
    ratingChange: ratingChangeOf(state),
    tournamentId,
    round: event?.round,
  };
  return `${JSON.stringify(exported)}\n`;
}

function toSgf({ summary: { players, result, startedAt }, state, event }: FinishedGame): string {
  const { moves, size, rule, choices } = state.online.game;
  const unwon = result?.reason === 'aborted' ? 'Void' : '0';
  return makeSgf({
    ...gameTreeOf(moves, size, { x: withBotLabel(players.x), o: withBotLabel(players.o) }, rule),
    ...(choices.length > 0 && choices.at(-1) !== 'two-more' && { choices }),
    ...(event && { event: event.name, round: String(event.round) }),
    date: new Date(startedAt).toISOString().slice(0, 10),
    result: result?.winner ? `${result.winner === 'x' ? 'B' : 'W'}+${SGF_REASONS[result.reason] ?? ''}` : unwon,
  });
}

/** By the extension of the address. */
export const FORMATS = {
  ndjson: { type: 'application/x-ndjson', write: toLine },
  sgf: { type: 'application/x-go-sgf', write: toSgf },
} as const;
