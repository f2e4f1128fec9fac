// Earlier versions of the app kept their values in `localStorage`. They stay there for a page that is still on such a
// version, and are copied to the database whenever they differ from what was last copied.

/** The database's record of the copies: a hash of each key's text. */
const COPIED = 'senk.copied';

/** FNV-1a. */
const hash = (text: string): number =>
  [...text].reduce((sum, character) => Math.imul(sum ^ character.charCodeAt(0), 16777619), 2166136261);

function readHashes(text = '{"data":{}}'): Record<string, number> | undefined {
  try {
    return JSON.parse(text).data;
  } catch {
    return undefined;
  }
}

/** What the database, which holds `stored`, must take from `local`. To be saved in one transaction. */
export function valuesToCopy(local: Record<string, string>, stored: ReadonlyMap<string, string>): Map<string, string> {
  const known = readHashes(stored.get(COPIED));
  // If the record is damaged, an old copy must not replace what has been played since.
  const isChanged = (key: string, text: string) => (known ? known[key] !== hash(text) : !stored.has(key));
  const own = Object.entries(local).filter(([key]) => key.startsWith('senk.'));
  const copies = new Map(own.filter(([key, text]) => isChanged(key, text)));
  const text = JSON.stringify({ version: 1, data: Object.fromEntries(own.map(([key, text]) => [key, hash(text)])) });
  return copies.size > 0 || (!known && own.length > 0) ? copies.set(COPIED, text) : copies;
}
