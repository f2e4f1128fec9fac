import type { ComponentChildren } from 'preact';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { notify } from '../ui/notices.ts';
import { useMutation } from './hooks.ts';
import { failureOf } from './http.ts';

interface FieldProps {
  name: string;
  label: string;
  hint?: string | undefined;
  autocomplete: 'username' | 'current-password' | 'new-password' | 'off';
}

export function Field({ name, label, hint, autocomplete }: FieldProps) {
  const shared = { name, autocomplete, required: true, autocapitalize: 'none', spellcheck: false } as const;
  return (
    <label class="form-field">
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
      <input {...shared} {...(autocomplete.endsWith('password') ? { type: 'password' } : { type: 'text' })} />
    </label>
  );
}

/** An error handler for a change whose response may have been lost. `notice` says what may have happened. */
export const warnIfUnanswered = (notice: Parameters<typeof notify>[0]) => (error: unknown) => {
  if (failureOf(error) === 'offline') notify(notice);
  throw error;
};

interface Props {
  action: string;
  onSubmit(values: Record<string, unknown>): Promise<unknown>;
  children: ComponentChildren;
}

/** A form that submits one request. It is cleared on success, and keeps its values on failure. */
export function Form({ action, onSubmit, children }: Props) {
  const mutation = useMutation();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    mutation.run(() => onSubmit(Object.fromEntries(new FormData(form))).then(() => form.reset()));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <ErrorMessage failure={mutation.failure} />
      <button type="submit" class="button primary" aria-disabled={mutation.isBusy}>
        {action}
      </button>
    </form>
  );
}
