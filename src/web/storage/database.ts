// The app's IndexedDB database. A browser writes `localStorage` to its disk up to a minute late, and a transaction at once.

import { createStore, entries, get, promisifyRequest } from 'idb-keyval';
import type { Changes } from './store.ts';

const withStore = createStore('senk', 'values');

export const saveValues = (changes: Changes): Promise<unknown> =>
  withStore('readwrite', (values) => {
    for (const [key, text] of changes) text === undefined ? values.delete(key) : values.put(text, key);
    // Left to commit by itself, the transaction would be lost with a page that is closing.
    values.transaction.commit();
    return promisifyRequest(values.transaction);
  });

export const loadValue = (key: string) => get<string>(key, withStore);

export const loadValues = async () => new Map(await entries<string, string>(withStore));
