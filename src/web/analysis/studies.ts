// The studies that the player has saved by name. Each is a value of its own, so damage to one costs no other.

import { createStore, del, entries, update } from 'idb-keyval';
import { requestPersistentStorage } from '../storage/device.ts';

const store = createStore('senk-studies', 'values');
const VERSION = 1;
export const MAX_NAME = 60;

interface StoredStudy {
  readonly version: number;
  readonly sgf: string;
  readonly savedAt: number;
}

export interface Study {
  readonly name: string;
  /** Undefined if it is damaged, or comes from a newer version. */
  readonly sgf: string | undefined;
  readonly savedAt: number;
}

/** Newest first. */
export async function listStudies(): Promise<Study[]> {
  const stored = await entries<string, Partial<StoredStudy> | null>(store);
  return stored
    .map(([name, study]) => ({
      name,
      sgf: study?.version === VERSION && typeof study.sgf === 'string' ? study.sgf : undefined,
      savedAt: Number(study?.savedAt) || 0,
    }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** Returns false, and changes nothing, if the name holds other work and `replaces` is not set. Another tab may have saved it. */
export async function saveStudy(name: string, sgf: string, replaces: boolean): Promise<boolean> {
  let isTaken = false;
  const change = (old: StoredStudy | undefined): StoredStudy => {
    isTaken = !replaces && old !== undefined && old?.sgf !== sgf;
    return old !== undefined && isTaken ? old : { version: VERSION, sgf, savedAt: Date.now() };
  };
  await update(name, change, store);
  requestPersistentStorage();
  return !isTaken;
}

export const deleteStudy = (name: string): Promise<void> => del(name, store);
