// The recovery code is the only way back into an account, so the player is reminded until they say that they have it.

import './account.css';
import { signal } from '@preact/signals';
import { Field, Form, warnIfUnanswered } from '../api/Form.tsx';
import { useMutation } from '../api/hooks.ts';
import { failureOf, request } from '../api/http.ts';
import { messages } from '../messages/language.ts';
import { type account, fetchMe, refreshMe } from '../session/session.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { notify } from '../ui/notices.ts';
import { Page } from '../ui/Page.tsx';

/** A code that has just been made. It is kept in memory across pages, and is never stored. */
export const newCode = signal<{ accountId: string; code: string } | undefined>(undefined);

/** With the `code` that is on the screen, which another device may have replaced. */
function Confirm({ code }: { code?: string }) {
  const mutation = useMutation();
  const confirm = async () => {
    await request('me/recovery-code/confirm', { code }).catch((error) => {
      if (failureOf(error) !== 'wrong-code') throw error;
      notify('codeReplaced');
    });
    await fetchMe(() => {
      newCode.value = undefined;
    });
  };
  return (
    <>
      <ErrorMessage failure={mutation.failure} />
      <button
        type="button"
        class={code ? 'button primary' : 'button'}
        aria-disabled={mutation.isBusy}
        onClick={() => mutation.run(confirm)}
      >
        {messages().account.codeSaved}
      </button>
    </>
  );
}

export function CodePage({ code }: { code: string }) {
  const t = messages().account;
  return (
    <Page title={t.code} class="narrow">
      <p>{t.codeWhy}</p>
      <code class="card recovery-code">{code}</code>
      <Confirm code={code} />
    </Page>
  );
}

export function NewCode({ id, recoveryCodeUnconfirmed }: NonNullable<typeof account.value>) {
  const t = messages().account;
  const make = async (values: object) => {
    const { recoveryCode } = await request<{ recoveryCode: string }>('me/recovery-code', values)
      .catch(warnIfUnanswered('codeUnsure'))
      .finally(refreshMe);
    newCode.value = { accountId: id, code: recoveryCode };
  };
  const form = (
    <details class="card">
      <summary>{t.newCode}</summary>
      <Form action={t.makeCode} onSubmit={make}>
        <p>{t.newCodeCost}</p>
        <Field name="password" label={t.password} autocomplete="current-password" />
      </Form>
    </details>
  );
  if (!recoveryCodeUnconfirmed) return form;
  return (
    <div class="card stack reminder">
      <p>
        <b>{t.codeAsk}</b> {t.codeNeeded}
      </p>
      <Confirm />
      {form}
    </div>
  );
}
