import type { RefusalCode } from '../../protocol/refusals.ts';
import { messages } from './language.ts';

/** Why a request failed: a refusal by the server, or `offline` where it could not be reached. */
export type FailureCode = RefusalCode | 'offline';

export function describeFailure(code: FailureCode): string {
  const known: Partial<Record<FailureCode, string>> = messages().failures;
  return known[code] ?? messages().failures.unavailable;
}
