import { signal } from '@preact/signals';
import type { RefusalCode } from '../../protocol/refusals.ts';
import { messages } from './language.ts';

/** Why a request failed: a refusal by the server, or `offline` where it could not be reached. */
export type FailureCode = RefusalCode | 'offline';

/** Gives the words for refusals that only a later download can meet, once that has arrived. */
export const laterFailures = signal((): Partial<Record<FailureCode, string>> => ({}));

export function describeFailure(code: FailureCode): string {
  const known: Partial<Record<FailureCode, string>> = messages().failures;
  return known[code] ?? laterFailures.value()[code] ?? messages().failures.unavailable;
}
