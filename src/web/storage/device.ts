// The device's persistent values. All are loaded before the first page is rendered, so reads are synchronous.

import { batch, type Signal, signal } from '@preact/signals';
import { withTimeout } from '../api/timeout.ts';
import { notify } from '../ui/notices.ts';
import { loadValues, saveValues } from './database.ts';
import { valuesToCopy } from './local-storage.ts';
import { createStore, type Format, type StorageProblem } from './store.ts';

/** Tabs tell each other of a change through this key of `localStorage`, as Safari 15 has no `BroadcastChannel`. */
const LAST_CHANGE = 'senk-last-change';

const reported = new Set<StorageProblem>();
function report(problem: StorageProblem): void {
  if (!reported.has(problem)) notify(problem);
  reported.add(problem);
}

/** Nothing is saved over values that could not be loaded. */
let isLoaded = false;
const store = createStore((changes) => (isLoaded ? saveValues(changes) : Promise.reject(null)), report);

const listeners: ((key: string) => void)[] = [];
function receive(values: Iterable<readonly [string, string]>): void {
  batch(() => {
    for (const [key, text] of values) {
      store.receive(key, text);
      for (const listener of listeners) listener(key);
    }
  });
}

export async function loadStorage(): Promise<void> {
  const changedMeanwhile = new Map<string, string>();
  addEventListener('storage', ({ key, newValue }) => {
    if (key !== LAST_CHANGE || !newValue) return;
    const change: [string, string] = JSON.parse(newValue);
    if (isLoaded) receive([change]);
    else changedMeanwhile.set(...change);
  });
  let local = {};
  let stored = new Map<string, string>();
  try {
    local = { ...localStorage };
  } catch {
    // There is nothing to copy. The database is tried next.
  }
  try {
    stored = await withTimeout(loadValues());
    isLoaded = true;
  } catch {
    report('blocked');
  }
  const copies = valuesToCopy(local, stored);
  // If this fails, the next start copies them.
  if (isLoaded && copies.size > 0) saveValues(copies).catch(() => {});
  receive(new Map([...stored, ...copies, ...changedMeanwhile]));
}

/** Calls `listener` with each key under `prefix`: those stored, and then whichever another tab changes. */
export function watchKeys(prefix: string, listener: (key: string) => void): void {
  for (const key of store.keys(prefix)) listener(key);
  listeners.push((key) => key.startsWith(prefix) && listener(key));
}

export const { read } = store;

export function write<Value>(key: string, format: Format<Value>, value: Value): void {
  const text = store.write(key, format, value);
  try {
    if (text) localStorage.setItem(LAST_CHANGE, JSON.stringify([key, text]));
  } catch {
    // Other tabs see the change when they are next opened.
  }
}

let hasAsked = false;

/** Asks the browser not to evict the site's data. Firefox prompts the player, so this is called late. */
export function requestPersistentStorage(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

export interface Persisted<Value> {
  readonly state: Signal<Value>;
  /** Sets the state. What is stored may differ from it, as a running clock is stored stopped. */
  set(value: Value, stored?: Value): void;
}

/** A signal that is stored under `key`, and synchronised between tabs. */
export function persisted<Value>(key: string, format: Format<Value>, initial: () => NoInfer<Value>): Persisted<Value> {
  const state = signal(initial());
  watchKeys(key, () => {
    state.value = read(key, format) ?? state.peek();
  });
  return {
    state,
    set(value, stored = value) {
      write(key, format, stored);
      state.value = value;
    },
  };
}

/** 64 random bits in hex. Unlike `randomUUID`, this works over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
