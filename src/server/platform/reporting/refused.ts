import { REFUSALS, type RefusalCode } from '../../../protocol/refusals.ts';
import { COUNTERS } from './counters.ts';
import { logFault } from './log.ts';

/** Thrown to refuse a request or a message. The caller gets its code and message, and nothing changes. */
export class Refused extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string = REFUSALS[code][1]) {
    super(message);
    this.code = code;
  }
}

/** SQLite's codes for a full disk and for a write that the system refused, and PostgreSQL's for a full disk. */
const DISK_FAULTS = ['SQLITE_FULL', 'SQLITE_IOERR_WRITE', '53100'];

/** A fault of our own, as a client may know of it. */
export const refusalForFault = (error: unknown): Refused =>
  new Refused(DISK_FAULTS.includes((error as NodeJS.ErrnoException)?.code ?? '') ? 'disk-full' : 'unavailable');

export function logUnlessRefused(error: unknown): void {
  if (!(error instanceof Refused)) logFault(error);
}

/** What to tell a client of any error. One that is our own fault is logged, and not passed on. */
export function refusalOf(error: unknown): { code: RefusalCode; message: string } {
  logUnlessRefused(error);
  const { code, message } = error instanceof Refused ? error : refusalForFault(error);
  COUNTERS.refusals.inc({ code });
  return { code, message };
}
