// Requests as component state.

import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { FailureCode } from '../messages/failures.ts';
import { codeOf, request } from './http.ts';

/** Counts the player's actions that found the session ended. */
export const refusedAsSignedOut = signal(0);

export interface Loaded<Answer> {
  readonly value: Answer | undefined;
  readonly failure: FailureCode | undefined;
  reload(): void;
}

/** Fetches `path` for a page, and again when the network returns. What it had stays meanwhile. */
export function useLoaded<Answer>(path: string | undefined): Loaded<Answer> {
  const [state, setState] = useState<{ path?: string; value?: Answer | undefined; failure?: FailureCode }>({});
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
  const [state, setState] = useState<{ isBusy?: boolean; failure?: FailureCode }>({});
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
