import { type Signal, signal } from '@preact/signals';
import { notify } from '../shell/notices.ts';
import { createStore, type Format, type StorageProblem } from './store.ts';

const reported = new Set<StorageProblem>();

export const store = createStore(
  () => localStorage,
  (problem) => {
    if (!reported.has(problem)) notify(problem);
    reported.add(problem);
  },
);

/** Calls `listener` when another tab changes a key that starts with `prefix`. */
export function onOtherTab(prefix: string, listener: (key: string) => void): void {
  addEventListener('storage', ({ key }) => key?.startsWith(prefix) && listener(key));
}

export interface Kept<Value> {
  readonly state: Signal<Value>;
  /** Sets the state. What is stored may differ from it, as a running clock is stored stopped. */
  set(value: Value, stored?: Value): void;
}

/** A value that outlives the page, and is the same in every tab. */
export function keep<Value>(key: string, format: Format<Value>, fresh: () => Value): Kept<Value> {
  const state = signal(store.read(key, format) ?? fresh());
  onOtherTab(key, () => {
    state.value = store.read(key, format) ?? state.value;
  });
  return {
    state,
    set(value, stored = value) {
      store.write(key, format, stored);
      state.value = value;
    },
  };
}

/** 64 random bits in hex. Unlike `randomUUID`, this works over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
