// What is waiting for a player: their slow games, and challenges.

import * as z from 'zod';
import { challenge } from './challenges.ts';
import { snapshot } from './game.ts';

const turn = z.object({
  id: z.string(),
  yourTurn: z.boolean(),
  dueAt: z.int().describe("The mover's deadline, in milliseconds since 1970"),
});
export type Turn = z.infer<typeof turn>;

export const turnList = z.object({ games: z.array(turn).describe('Slow games in play, the most urgent first') });

export const knownVersions = z.object({
  known: z.record(z.string(), z.int()).describe('The version of each game that the device has, by id'),
});

export const turnUpdate = turnList.extend({
  now: z.int().describe("The server's date, for a device whose own is wrong"),
  unseen: z
    .array(z.string())
    .describe('Finished slow games whose result, or offer of a rematch, is news to the player'),
  snapshots: z.array(snapshot).describe('Those of `games` and `unseen` that differ from the versions that are known'),
  challenges: z.array(challenge).describe("Those sent to the player, and the player's own that were declined"),
});
export type TurnUpdate = z.infer<typeof turnUpdate>;
