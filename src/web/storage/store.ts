// Versioned values, read from memory and written through to a database. A storage error is reported, and
// play goes on from memory.

export type StorageProblem = 'blocked' | 'full' | 'damaged' | 'newer';

export interface Format<Value> {
  /** Stored beside the data. When it rises, `decode` must go on reading every earlier version. */
  readonly version: number;
  encode(value: Value): unknown;
  /** Throws on data that is not a whole, valid value. */
  decode(data: unknown, version: number): Value;
}

/** Texts by key. Undefined deletes the key. */
export type Changes = ReadonlyMap<string, string | undefined>;

export interface Store {
  /** Caches a text that is already stored, as at the start or from another tab. */
  receive(key: string, text: string): void;
  read<Value>(key: string, format: Format<Value>): Value | undefined;
  /** Returns the text that other tabs should receive, if any. */
  write<Value>(key: string, format: Format<Value>, value: Value): string | undefined;
  keys(prefix: string): string[];
}

/** A value that cannot be decoded is moved under this prefix, so that it can still be recovered. */
const DAMAGED = 'senk.damaged.';

/** `save` stores all of the changes, or none. */
export function createStore(
  save: (changes: Changes) => Promise<unknown>,
  report: (problem: StorageProblem) => void,
): Store {
  const texts = new Map<string, string>();
  /** Keys whose last save failed. They are retried with the next save, since space may have been freed. */
  const unsaved = new Set<string>();
  /** Keys that a newer version of the app wrote. They are never overwritten. */
  const newer = new Set<string>();

  function saveKeys(...changed: string[]): void {
    const keys = [...unsaved, ...changed];
    unsaved.clear();
    save(new Map(keys.map((key) => [key, texts.get(key)]))).catch((error: Error | null) => {
      for (const key of keys) unsaved.add(key);
      report(/quota/i.test(error?.name ?? '') ? 'full' : 'blocked');
    });
  }

  return {
    receive: (key, text) => void texts.set(key, text),

    read(key, format) {
      const text = texts.get(key);
      if (text === undefined) return undefined;
      try {
        const { version, data } = JSON.parse(text) as { version: number; data: unknown };
        if (!Number.isInteger(version) || version < 1) throw new TypeError('the value has no version');
        if (version <= format.version) return format.decode(data, version);
        newer.add(key);
        report('newer');
      } catch {
        texts.set(DAMAGED + key, text).delete(key);
        saveKeys(DAMAGED + key, key);
        report('damaged');
      }
      return undefined;
    },

    write(key, format, value) {
      const text = JSON.stringify({ version: format.version, data: format.encode(value) });
      texts.set(key, text);
      if (newer.has(key)) return undefined;
      saveKeys(key);
      return text;
    },

    keys: (prefix) => [...texts.keys()].filter((key) => key.startsWith(prefix)),
  };
}
