import { signal } from '@preact/signals';
import { fetchWithStallTimeout } from '../api/timeout.ts';

/** A file of the app that is fetched once, when it is first wanted, and again after a failure. */
export function lazyFile<Value>(url: string, parse: (text: string) => Value) {
  const state = signal<{ value?: Value; hasFailed?: boolean }>({});
  let pending: Promise<void> | undefined;
  async function fetchOnce(): Promise<void> {
    try {
      const response = await fetchWithStallTimeout(url);
      if (!response.ok) throw new Error(`the download answered ${response.status}`);
      state.value = { value: parse(await response.text()) };
    } catch (error) {
      pending = undefined;
      state.value = { hasFailed: true };
      throw error;
    }
  }
  const load = () => {
    pending ??= fetchOnce();
    return pending;
  };
  return { state, load, start: () => void load().catch(() => {}) };
}
