import { useLayoutEffect, useState } from 'preact/hooks';
import type { Answer, Input, Task } from './tasks.ts';
import { ask } from './worker-client.ts';

interface Progress<Value> {
  /** The latest. */
  readonly answer?: Value;
  readonly isDone?: boolean;
  readonly hasFailed?: boolean;
}

/** Has the engine work on `input` for as long as that stays the same and the component stays on the page. */
export function useAnswer<Name extends Task>(
  task: Name,
  input: Input<Name> | undefined,
): Progress<Answer<Name>> & { retry(): void } {
  const [round, setRound] = useState(0);
  const key = input && `${round} ${JSON.stringify(input)}`;
  const [state, setState] = useState<Progress<Answer<Name>> & { key?: string | undefined }>({});
  useLayoutEffect(() => {
    if (!input) return;
    const thinking = new AbortController();
    const { signal } = thinking;
    ask(task, input, { signal, onAnswer: (answer) => setState({ key, answer }) }).then(
      (answer) => signal.aborted || setState({ key, answer, isDone: true }),
      () => signal.aborted || setState({ key, hasFailed: true }),
    );
    return () => thinking.abort();
  }, [key]);
  return { ...(key && state.key === key && state), retry: () => setRound(round + 1) };
}
