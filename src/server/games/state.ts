// The `state` column of a game, which is JSON. The schema's version covers its form.

import * as z from 'zod';
import { makePos, parsePos } from '../../notation/pos.ts';
import type { BySide, OnlineGame } from '../../online/fair-play.ts';
import {
  bySide,
  choice,
  daysPerMove,
  type Rematch,
  rematch,
  result,
  ruleset,
  type Said,
  said,
  side,
  timeControl,
} from '../../protocol/game.ts';
import { STANDARD_SIZE } from '../../rules/board.ts';
import { logDamage } from '../platform/database/damage.ts';
import type { GameRow } from '../platform/database/tables.ts';

/** For each side, the leases of the processes that its player is connected to. */
export type Connections = BySide<readonly string[]>;

export interface GameState {
  readonly online: OnlineGame;
  readonly connections: Connections;
  /** Set when a rated game ends. Rounded, as players see them. */
  readonly ratings?: BySide<{ readonly before: number; readonly after: number }> | undefined;
  readonly rematch?: Rematch | undefined;
  /** A slow game keeps each side's last phrase, since the other is seldom there to hear it. */
  readonly said?: Said | undefined;
}

const ms = z.int();

const moves = z.string().transform((pos, context) => {
  const parsed = parsePos(pos, STANDARD_SIZE);
  if (parsed.ok) return parsed.moves;
  context.addIssue('expected moves such as h8i9');
  return z.NEVER;
});

const clock = z.object({
  control: timeControl,
  spent: z.array(ms),
  elapsed: ms,
  since: ms.nullable(),
  freePlies: z.int().optional(),
});

const online = z.object({
  game: z.object({
    size: z.literal(STANDARD_SIZE),
    rule: ruleset.shape.rule.default('freestyle'),
    opening: ruleset.shape.opening.default('free'),
    moves,
    choices: z.array(choice).default([]),
    clock: clock.nullable(),
    drawOffer: side.nullable(),
    outcome: result.nullable(),
  }),
  slow: z.object({ daysPerMove, downtimeMs: ms }).optional(),
  tournamentId: z.string().optional(),
  at: ms,
  meetBy: ms.nullable(),
  turnSince: ms,
  away: bySide(z.object({ since: ms, cause: z.enum(['left', 'before', 'outage']) }).nullable()),
  offerFrom: bySide(z.int()),
  lagQuota: bySide(ms),
  abortedBy: side.nullable(),
});

const storedState = z.object({
  online,
  /** The stored name of `connections`. */
  seats: bySide(z.array(z.string().regex(/^\w+$/))).default({ x: [], o: [] }),
  ratings: bySide(z.object({ before: z.int(), after: z.int() })).optional(),
  rematch: rematch.optional(),
  said: said.optional(),
});

export function encodeState({ online, connections, ...rest }: GameState): string {
  const game = { ...online.game, moves: makePos(online.game.moves, online.game.size) };
  return JSON.stringify({ online: { ...online, game }, seats: connections, ...rest });
}

/** The path of every field of a type, such as `online.game.moves`. */
type Paths<Value> = Value extends readonly unknown[]
  ? never
  : Value extends object
    ? { [Key in keyof Value & string]: Key | `${Key}.${Paths<Value[Key]>}` }[keyof Value & string]
    : never;

/** The schema would drop a field that it lacks, even an optional one. So this does not compile while there is any. */
type Decoded<_Dropped extends never> = GameState;
type Dropped = Exclude<Paths<Omit<GameState, 'connections'>>, Paths<z.output<typeof storedState>>>;

/** Throws if the text is damaged. */
export function decodeState(text: string): Decoded<Dropped> {
  const { seats, ...rest } = storedState.parse(JSON.parse(text));
  return { ...rest, connections: seats };
}

/** Undefined for a game that is damaged. */
export function stateOf({ id, state }: Pick<GameRow, 'id' | 'state'>): GameState | undefined {
  try {
    return decodeState(state);
  } catch {
    logDamage('game', id);
    return undefined;
  }
}
