// Small parts that the pages of tournaments and classes share.

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { useMutation } from '../api/hooks.ts';
import type { FailureCode } from '../messages/failures.ts';
import { schoolMessages } from '../messages/school.ts';
import { QrCode } from '../online/QrCode.tsx';
import { returnAfterSigningIn } from '../session/session.ts';
import { ErrorMessage, Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { useSharedOrigin } from './origin.ts';

interface ActionProps {
  children: ComponentChildren;
  isPrimary?: boolean;
  /** What it costs. With this, it asks first. */
  warning?: string;
  run(): Promise<unknown>;
}

/** A button that makes a request, with the reason if that fails. */
export function Action({ children, isPrimary, warning, run }: ActionProps) {
  const mutation = useMutation();
  const [isAsking, setAsking] = useState(false);
  const press = () => (warning && !isAsking ? setAsking(true) : mutation.run(() => run().then(() => setAsking(false))));
  return (
    <div class={isAsking ? 'action stack card asking' : 'action stack'}>
      {isAsking && <p role="alert">{warning}</p>}
      <button
        type="button"
        class={isPrimary || isAsking ? 'button primary' : 'button'}
        aria-disabled={mutation.isBusy}
        onClick={press}
      >
        {children}
      </button>
      {isAsking && (
        <button type="button" class="button" data-dismisses onClick={() => setAsking(false)}>
          {schoolMessages().play.cancel}
        </button>
      )}
      <ErrorMessage failure={mutation.failure} />
    </div>
  );
}

/** It brings the player back here. */
export function SignInLink({ children }: { children: ComponentChildren }) {
  const { url } = useLocation();
  return (
    <a class="button primary" href={PAGES.account} onClick={() => returnAfterSigningIn(url)}>
      {children}
    </a>
  );
}

interface WaitingProps {
  title: string;
  signIn: string;
  failure: FailureCode | undefined;
  reload(): void;
}

/** A page whose subject has not arrived, or is for those who are signed in. */
export function Waiting({ title, signIn, failure, reload }: WaitingProps) {
  const needsAccount = failure === 'signed-out' || failure === 'account-needed';
  return (
    <Page title={title} class="narrow school">
      {needsAccount ? (
        <SignInLink>{signIn}</SignInLink>
      ) : (
        <Pending failure={failure === 'malformed' ? 'not-found' : failure} reload={reload} />
      )}
    </Page>
  );
}

export function JoiningCode({ code }: { code: string }) {
  const t = schoolMessages().tournaments;
  const { origin, isUnreachable } = useSharedOrigin();
  return (
    <div class="joining">
      <QrCode text={origin + pathTo('code', code)} />
      <p>
        <span>
          {new URL(origin).host}
          <wbr />
          {PAGES.join}
        </span>
        <span>
          {t.code} <b>{code}</b>
        </span>
        {isUnreachable && <small>{t.noNetwork}</small>}
      </p>
    </div>
  );
}
