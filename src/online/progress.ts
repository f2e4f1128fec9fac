// A player's progress in solo play, as a map that any number of devices can change apart and merge without loss.
// For each key the entry with the highest version wins, so merging in any order, or twice, gives the same map.

export interface Entry {
  readonly version: number;
  /** What the version alone does not say. */
  readonly data: string;
}

export type Entries = Readonly<Record<string, Entry>>;

export const PROGRESS_LIMITS = {
  dataLength: 500,
  /** Of an account. */
  entries: 20_000,
  /** Of one response. */
  page: 500,
} as const;

/** Between equal versions the data decides, so that every device picks the same entry. */
export const isNewer = (entry: Entry, known: Entry | undefined): boolean =>
  !known || entry.version > known.version || (entry.version === known.version && entry.data > known.data);

/** The entries of `incoming` that would change `known`. */
export const newerThan = (known: Entries, incoming: Entries): Entries =>
  Object.fromEntries(Object.entries(incoming).filter(([key, entry]) => isNewer(entry, known[key])));

export const mergeEntries = (known: Entries, incoming: Entries): Entries => ({
  ...known,
  ...newerThan(known, incoming),
});
