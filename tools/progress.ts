const WIDTH = 20;
/** The interval between lines when standard error is not a terminal. */
const LOG_EVERY_MS = 15_000;
const DRAW_EVERY_MS = 100;

let lastShown = performance.now();

/** Shows on standard error how far a long job is, from 0 to 1. On a terminal each line replaces the one before. */
export function showProgress(label: string, share: number): void {
  const { isTTY, columns } = process.stderr;
  if (performance.now() - lastShown < (isTTY ? DRAW_EVERY_MS : LOG_EVERY_MS)) return;
  lastShown = performance.now();
  const line = `[${'#'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '.')}] ${Math.floor(share * 100)}% ${label}`;
  // The cursor goes back to the start, and the next line of any kind writes over this one.
  process.stderr.write(isTTY ? `\x1b[K${line.slice(0, columns - 1)}\r` : `${line}\n`);
}

/** Call before printing a result, which may be shorter than the progress that it replaces. */
export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\x1b[K');
}
