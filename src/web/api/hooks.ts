// Requests as component state.

import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { FailureCode } from '../messages/failures.ts';
import { failureOf, request } from './http.ts';

/** Counts the mutations that the server refused because the session had ended. The session subscribes to it. */
export const signedOutRefusals = signal(0);

export interface Query<Value> {
  readonly value: Value | undefined;
  readonly failure: FailureCode | undefined;
  reload(): void;
}

/** Fetches `path`, and again when the network returns. The last value stays while it reloads. */
export function useQuery<Value>(path: string | undefined): Query<Value> {
  const [state, setState] = useState<{ path?: string; value?: Value | undefined; failure?: FailureCode }>({});
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((count) => count + 1);
  useEffect(() => {
    if (path === undefined) return;
    let isActive = true;
    request<Value>(path).then(
      (value) => isActive && setState({ path, value }),
      (error) => {
        const failure = failureOf(error);
        if (isActive)
          setState((old) => ({
            path,
            failure,
            value: old.path === path && failure === 'offline' ? old.value : undefined,
          }));
      },
    );
    addEventListener('online', reload);
    return () => {
      isActive = false;
      removeEventListener('online', reload);
    };
  }, [path, attempt]);
  const isCurrent = state.path === path;
  return { value: isCurrent ? state.value : undefined, failure: isCurrent ? state.failure : undefined, reload };
}

/** Runs one request at a time for a button or a form, and keeps the reason why the last one failed. */
export function useMutation() {
  const [state, setState] = useState<{ isBusy?: boolean; failure?: FailureCode }>({});
  const run = (task: () => Promise<unknown>) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    task().then(
      () => setState({}),
      (error) => {
        setState({ failure: failureOf(error) });
        if (failureOf(error) === 'signed-out') signedOutRefusals.value++;
      },
    );
  };
  return { isBusy: state.isBusy === true, failure: state.failure, run };
}
