import type { FailureCode } from '../messages/failures.ts';
import { TIMEOUT_MS } from './timeout.ts';

class ApiError extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode) {
    super(code);
    this.code = code;
  }
}

export const failureOf = (error: unknown): FailureCode => (error instanceof ApiError ? error.code : 'unavailable');

/** Calls `/api/<path>`, with a POST if there is a `body`. `failureOf` reads the error that it throws. */
export async function request<Value>(path: string, body?: object, timeoutMs = TIMEOUT_MS): Promise<Value> {
  const post = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(`/api/${path}`, { ...post, signal: controller.signal });
    const json = await response.json();
    if (response.ok) return json;
    throw new ApiError(json.code);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError('offline');
  } finally {
    clearTimeout(timer);
  }
}
