import type { FailureCode } from '../messages/failures.ts';
import { TIMEOUT_MS } from './timeout.ts';

export class Failure extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode) {
    super(code);
    this.code = code;
  }
}

export const codeOf = (error: unknown): FailureCode => (error instanceof Failure ? error.code : 'unavailable');

/** With a `body` this is a POST. */
export async function request<Answer>(path: string, body?: object, timeoutMs = TIMEOUT_MS): Promise<Answer> {
  const post = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), timeoutMs);
  try {
    const response = await fetch(`/api/${path}`, { ...post, signal: waiting.signal });
    const answer = await response.json();
    if (response.ok) return answer;
    throw new Failure(answer.code);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure('offline');
  } finally {
    clearTimeout(timer);
  }
}
