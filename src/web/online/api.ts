import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { RefusalCode } from '../../protocol/refusals.ts';
import { words } from '../messages/language.ts';
import { TIMEOUT_MS } from '../shell/timeout.ts';

/** A refusal by the server, or `offline` where it could not be reached. */
export class Failure extends Error {
  readonly code: RefusalCode | 'offline';

  constructor(code: Failure['code']) {
    super(code);
    this.code = code;
  }
}

export function describeFailure(code: Failure['code']): string {
  const known: Partial<Record<Failure['code'], string>> = words().failures;
  return known[code] ?? words().failures.unavailable;
}

export const codeOf = (error: unknown): Failure['code'] => (error instanceof Failure ? error.code : 'unavailable');

/** Counts the player's actions that found the session ended. */
export const refusedAsSignedOut = signal(0);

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

export interface Loaded<Answer> {
  readonly value: Answer | undefined;
  readonly failure: Failure['code'] | undefined;
  reload(): void;
}

/** Fetches `path` for a page, and again when the network returns. What it had stays meanwhile. */
export function useLoaded<Answer>(path: string | undefined): Loaded<Answer> {
  const [state, setState] = useState<{ path?: string; value?: Answer | undefined; failure?: Failure['code'] }>({});
  const [round, setRound] = useState(0);
  const reload = () => setRound((count) => count + 1);
  useEffect(() => {
    if (path === undefined) return;
    let isWanted = true;
    request<Answer>(path).then(
      (value) => isWanted && setState({ path, value }),
      (error) => {
        const failure = codeOf(error);
        if (isWanted)
          setState((old) => ({
            path,
            failure,
            value: old.path === path && failure === 'offline' ? old.value : undefined,
          }));
      },
    );
    addEventListener('online', reload);
    return () => {
      isWanted = false;
      removeEventListener('online', reload);
    };
  }, [path, round]);
  const isCurrent = state.path === path;
  return { value: isCurrent ? state.value : undefined, failure: isCurrent ? state.failure : undefined, reload };
}

/** Runs one task at a time for a button or a form, and keeps why the last one failed. */
export function useTask() {
  const [state, setState] = useState<{ isBusy?: boolean; failure?: Failure['code'] }>({});
  const run = (task: () => Promise<unknown>) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    task().then(
      () => setState({}),
      (error) => {
        setState({ failure: codeOf(error) });
        if (codeOf(error) === 'signed-out') refusedAsSignedOut.value++;
      },
    );
  };
  return { isBusy: state.isBusy === true, failure: state.failure, run };
}
