import type { ComponentChildren } from 'preact';
import { Trouble } from '../ui/ErrorMessage.tsx';
import { notify } from '../ui/notices.ts';
import { useTask } from './hooks.ts';
import { codeOf } from './http.ts';

interface FieldProps {
  name: string;
  label: string;
  hint?: string | undefined;
  autocomplete: 'username' | 'current-password' | 'new-password' | 'off';
}

export function Field({ name, label, hint, autocomplete }: FieldProps) {
  const shared = { name, autocomplete, required: true, autocapitalize: 'none', spellcheck: false } as const;
  return (
    <label class="entry">
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
      <input {...shared} {...(autocomplete.endsWith('password') ? { type: 'password' } : { type: 'text' })} />
    </label>
  );
}

/** For a change whose answer may be lost after the server has made it. `notice` says what may have happened. */
export const warnIfUnanswered = (notice: Parameters<typeof notify>[0]) => (error: unknown) => {
  if (codeOf(error) === 'offline') notify(notice);
  throw error;
};

interface Props {
  action: string;
  onSubmit(values: Record<string, unknown>): Promise<unknown>;
  children: ComponentChildren;
}

/** What was typed stays if the server refuses it. */
export function Form({ action, onSubmit, children }: Props) {
  const task = useTask();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    task.run(() => onSubmit(Object.fromEntries(new FormData(form))).then(() => form.reset()));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <Trouble failure={task.failure} />
      <button type="submit" class="button primary" aria-disabled={task.isBusy}>
        {action}
      </button>
    </form>
  );
}
