// How progress is stored on the device. `docs/storage.md` lists the keys of its entries.

import * as v from 'valibot';
import { amount, plain } from '../storage/formats.ts';

const ownerProgress = v.object({
  entries: v.record(v.string(), v.object({ version: amount, data: v.string() })),
  /** The keys of the entries that the server has yet to take. */
  unsent: v.array(v.string()),
  /** That of the server's last response. */
  cursor: amount,
});
export type OwnerProgress = v.InferOutput<typeof ownerProgress>;

/** By owner: the id of an account, or `DEVICE`. */
export const PROGRESS = plain(v.record(v.string(), ownerProgress));
