import { useLayoutEffect, useState } from 'preact/hooks';
import type { Task, TaskInput, TaskResult } from './tasks.ts';
import { runTask } from './worker-client.ts';

interface Progress<Value> {
  /** The latest result, which is final once `isDone`. */
  readonly result?: Value;
  readonly isDone?: boolean;
  readonly hasFailed?: boolean;
}

/** Runs a task on `input`, if there is one. The task is aborted when `input` changes or the component unmounts. */
export function useEngine<Name extends Task>(
  task: Name,
  input: TaskInput<Name> | undefined,
): Progress<TaskResult<Name>> & { retry(): void } {
  const [attempt, setAttempt] = useState(0);
  const key = input && `${attempt} ${JSON.stringify(input)}`;
  const [state, setState] = useState<Progress<TaskResult<Name>> & { key?: string | undefined }>({});
  useLayoutEffect(() => {
    if (!input) return;
    const controller = new AbortController();
    const { signal } = controller;
    runTask(task, input, { signal, onResult: (result) => setState({ key, result }) }).then(
      (result) => signal.aborted || setState({ key, result, isDone: true }),
      () => signal.aborted || setState({ key, hasFailed: true }),
    );
    return () => controller.abort();
  }, [key]);
  return { ...(key && state.key === key && state), retry: () => setAttempt(attempt + 1) };
}
