// A player's progress in solo play on the wire. `online/progress.ts` says how it merges.

import * as z from 'zod';
import { PROGRESS_LIMITS } from '../online/progress.ts';

const count = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const progressEntry = z.object({
  version: count,
  data: z
    .string()
    .max(PROGRESS_LIMITS.dataLength)
    .regex(/^[ -~]*$/, 'expected printable ASCII'),
});

const entries = z.record(
  z.string().regex(/^[a-z]{1,16}\.[\w.-]{1,48}$/, 'expected a key such as guide.rules'),
  progressEntry,
);

export const progressUpload = z.object({
  playerId: z.string().describe('Whose progress this is. It is refused under any other session.'),
  cursor: z.int().min(0).describe('That of the last response, or 0'),
  entries,
});
export type ProgressUpload = z.infer<typeof progressUpload>;

export const progressPage = z.object({
  entries: entries.describe('What has changed since the cursor that was sent, apart from what came with it'),
  cursor: z.int(),
  hasMore: z.boolean(),
});
export type ProgressPage = z.infer<typeof progressPage>;
