// How slow games, and moves that have yet to be sent, are stored on the device.

import * as v from 'valibot';
import type { Challenge } from '../../protocol/challenges.ts';
import type { Snapshot } from '../../protocol/game.ts';
import { amount, plain } from '../storage/formats.ts';

const person = v.object({ id: v.string(), name: v.string() });

/** These are the server's own answers, which it can give again. So only what a list reads is checked. */
const answer = <Value>(fields: v.GenericSchema) => v.custom<Value>((value) => v.is(fields, value));

const snapshot = answer<Snapshot>(
  v.object({
    id: v.string(),
    version: amount,
    moves: v.array(v.string()),
    players: v.object({ x: person, o: person }),
  }),
);

/** `dueAt` is by this device's clock, and null once the game is over. */
const slowGame = v.object({ snapshot, dueAt: v.nullable(v.number()) });
export type SlowGame = v.InferOutput<typeof slowGame>;

export const TURNS = plain(
  v.object({
    playerId: v.string(),
    games: v.record(v.string(), slowGame),
    challenges: v.array(answer<Challenge>(v.object({ id: v.string(), sender: person }))),
  }),
);

const unsentMove = v.object({
  playerId: v.string(),
  ply: amount,
  point: v.string(),
  /** The game was over when it arrived. It is kept until the player has been told on the game's page. */
  isLate: v.optional(v.boolean()),
});
export type UnsentMove = v.InferOutput<typeof unsentMove>;

/** By the game's id. */
export const UNSENT_MOVES = plain(v.record(v.string(), unsentMove));
