// The process's log: one JSON object a line, on standard error.
// Nothing that a request carries goes in: no header, body, address or query. Players and games appear by id.

import { pino, stdTimeFunctions } from 'pino';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

const REPEAT_MS = 10_000;

// A log that cannot be written, as on a full disk, must not end the games.
process.stderr.on('error', () => {});

export const log = pino(
  { base: { pid: process.pid }, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  process.stderr,
);

const recent = new Set<string>();

/** A fault that repeats, as while the database is away, is logged once in 10 s. */
export function logFault(error: unknown): void {
  // PostgreSQL's errors quote rows in their other fields.
  const { message, code, stack }: NodeJS.ErrnoException = error instanceof Error ? error : new Error(String(error));
  if (recent.has(message)) return;
  recent.add(message);
  setTimeout(() => recent.delete(message), REPEAT_MS).unref();
  log.error({ error: { message, code, stack } }, 'fault');
}
