import { REFUSALS, type RefusalCode } from '../../protocol/refusals.ts';

/** Thrown to refuse a request or a message. The caller gets its code and message, and nothing changes. */
export class Refused extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string = REFUSALS[code][1]) {
    super(message);
    this.code = code;
  }
}

/** What to tell a client of any error. One that is our own fault is logged, and not passed on. */
export function refusalOf(error: unknown): { code: RefusalCode; message: string } {
  if (error instanceof Refused) return { code: error.code, message: error.message };
  logFault(error);
  return { code: 'unavailable', message: REFUSALS.unavailable[1] };
}

let lastFault = '';

/** One line, whatever text the error quotes. A fault that repeats, as while the database is away, is logged once. */
export function logFault(error: unknown): void {
  const line = JSON.stringify(error instanceof Error ? (error.stack ?? error.message) : String(error));
  if (line !== lastFault) console.error(`senk: ${new Date().toISOString()} ${line}`);
  lastFault = line;
}
