/** A browser needs the address only until the download has begun. */
const REVOKE_AFTER_MS = 60_000;

/** Downloads a file that the page has made. */
export function save(name: string, contents: Blob | string | null): void {
  if (contents === null) return;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(typeof contents === 'string' ? new Blob([contents]) : contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}
