// The player's progress in the ladder, the puzzles and the guides. Each account on this device has its own. What is done
// with nobody signed in is the device's, and goes to the next account that is, as ranking points do.

import { computed, effect } from '@preact/signals';
import { type Entries, newerThan } from '../../online/progress.ts';
import { account } from '../session/session.ts';
import { persisted } from '../storage/device.ts';
import { type OwnerProgress, PROGRESS } from './format.ts';

export const DEVICE = 'device';
const NONE: OwnerProgress = { entries: {}, unsent: [], cursor: 0 };

const stored = persisted('senk.progress', PROGRESS, () => ({}));

export const owner = computed(() => account.value?.id ?? DEVICE);

export const progressOf = (ownerId: string): OwnerProgress => stored.state.value[ownerId] ?? NONE;

export const entries = computed((): Entries => progressOf(owner.value).entries);

/** 0 for a key that has no entry. */
export const versionOf = (key: string): number => entries.value[key]?.version ?? 0;

export const isProgressStored = (): boolean => DEVICE in stored.state.value;

export function setProgress(ownerId: string, progress: OwnerProgress = NONE): void {
  stored.set({ [DEVICE]: NONE, ...stored.state.peek(), [ownerId]: progress });
}

/** Keeps those of `changes` that are newer than what the owner has. */
export function recordEntries(changes: Entries, ownerId = owner.value): void {
  const known = progressOf(ownerId);
  const newer = newerThan(known.entries, changes);
  const keys = Object.keys(newer);
  if (keys.length === 0) return;
  const unsent = ownerId === DEVICE ? [] : [...new Set([...known.unsent, ...keys])];
  setProgress(ownerId, { ...known, entries: { ...known.entries, ...newer }, unsent });
}

export const record = (key: string, version = 1, data = ''): void => recordEntries({ [key]: { version, data } });

export function startAdoptingProgress(): void {
  effect(() => {
    const unowned = progressOf(DEVICE).entries;
    if (owner.value === DEVICE || Object.keys(unowned).length === 0) return;
    recordEntries(unowned);
    setProgress(DEVICE);
  });
}
