// Versioned values in the browser's storage. Whatever goes wrong there is reported, and play goes on from memory.

export type StorageProblem = 'blocked' | 'full' | 'damaged' | 'newer';

export interface Format<Value> {
  /** Stored beside the data. When it rises, `decode` must go on reading every earlier version. */
  readonly version: number;
  encode(value: Value): unknown;
  /** Throws on data that is not a whole, valid value. */
  decode(data: unknown, version: number): Value;
}

export interface Store {
  read<Value>(key: string, format: Format<Value>): Value | undefined;
  write<Value>(key: string, format: Format<Value>, value: Value): void;
  keys(prefix: string): string[];
}

/** What cannot be read moves under this prefix, so that it can still be rescued. */
const DAMAGED = 'senk.damaged.';

/** `open` may throw, as merely naming `localStorage` does where it is blocked. */
export function createStore(open: () => Storage, report: (problem: StorageProblem) => void): Store {
  /** What the storage has not taken yet. */
  const unsaved = new Map<string, string>();
  /** Keys that a newer version of the app wrote. They are never overwritten. */
  const newer = new Set<string>();

  function attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(open());
    } catch (error) {
      report(/quota/i.test((error as Error).name) ? 'full' : 'blocked');
      return undefined;
    }
  }

  function setAside(key: string, text: string): void {
    attempt((storage) => {
      storage.setItem(DAMAGED + key, text);
      storage.removeItem(key);
    });
    report('damaged');
  }

  return {
    read(key, format) {
      const text = unsaved.get(key) ?? attempt((storage) => storage.getItem(key));
      if (text === null || text === undefined) return undefined;
      try {
        const { version, data } = JSON.parse(text) as { version: number; data: unknown };
        if (!Number.isInteger(version) || version < 1) throw new TypeError('the value has no version');
        if (version <= format.version) return format.decode(data, version);
        newer.add(key);
        report('newer');
      } catch {
        setAside(key, text);
      }
      return undefined;
    },

    write(key, format, value) {
      unsaved.set(key, JSON.stringify({ version: format.version, data: format.encode(value) }));
      // Earlier failures are tried again, since room may have come free.
      for (const [waiting, text] of unsaved) {
        if (newer.has(waiting)) continue;
        attempt((storage) => {
          storage.setItem(waiting, text);
          unsaved.delete(waiting);
        });
      }
    },

    keys(prefix) {
      const stored = attempt((storage) =>
        Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? ''),
      );
      return [...new Set([...(stored ?? []), ...unsaved.keys()])].filter((key) => key.startsWith(prefix));
    },
  };
}
