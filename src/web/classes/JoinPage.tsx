// Where a code or a sign-in card leads.

import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { CodeTarget } from '../../protocol/classes.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import type { Me } from '../../protocol/players.ts';
import { Form } from '../api/Form.tsx';
import { useQuery } from '../api/hooks.ts';
import { failureOf, request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { account, isSignedIn, me, refreshMe, setMe } from '../session/session.ts';
import { CodeForm } from '../tournaments/CodeForm.tsx';
import { Action, SignInLink } from '../tournaments/widgets.tsx';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { useRerender } from '../ui/rerender.ts';

/** It asks for a tap, so that a link alone signs nobody in or out. */
function CardSignIn({ name, password }: { name: string; password: string }) {
  const t = schoolMessages().joining;
  const { route } = useLocation();
  const [isOld, setOld] = useState(false);
  const signIn = async () => {
    try {
      const player = await request<Me>('login', { name, password });
      setMe(player);
      const [own] = player.classes ?? [];
      route(own ? pathTo('class', own.id) : PAGES.home, true);
    } catch (error) {
      if (failureOf(error) !== 'wrong-password') throw error;
      setOld(true);
    }
  };
  const other = account.value?.name !== name && account.value?.name;
  return (
    <Page title={name} class="narrow school">
      {other && <p>{t.replaces(other)}</p>}
      <Action isPrimary run={signIn}>
        {t.signInAs(name)}
      </Action>
      {isOld && (
        <p class="error" role="alert">
          {t.oldCard}
        </p>
      )}
    </Page>
  );
}

export function JoinPage() {
  const rerender = useRerender();
  // A second card may be scanned into the same tab.
  useEffect(() => {
    addEventListener('hashchange', rerender);
    return () => removeEventListener('hashchange', rerender);
  }, []);
  const card = new URLSearchParams(location.hash.slice(1));
  const [name, password] = [card.get('n'), card.get('p')];
  if (name && password) return <CardSignIn key={location.hash} name={name} password={password} />;
  return (
    <Page title={schoolMessages().joining.title} class="narrow school">
      <CodeForm />
    </Page>
  );
}

export function CodePage({ id: code }: { id: string }) {
  const { joining: t, tournaments } = schoolMessages();
  const { route } = useLocation();
  const query = useQuery<CodeTarget>(`codes/${encodeURIComponent(code)}`);
  const target = query.value;
  const isThrough = target?.kind === 'tournament' || me.value?.classes?.some(({ id }) => id === target?.id);
  useEffect(() => void (target && isThrough && route(pathTo(target.kind, target.id), true)), [isThrough]);

  if (!target || isThrough) {
    const isUnknown = query.failure === 'not-found' || query.failure === 'malformed';
    return (
      <Page title={t.title} class="narrow school">
        {isUnknown ? (
          <p class="error" role="alert">
            {t.unknown}
          </p>
        ) : (
          <Pending {...query} />
        )}
        {isUnknown && <CodeForm />}
      </Page>
    );
  }
  return (
    <Page title={target.name} class="narrow school">
      <p>{t.shares}</p>
      {isSignedIn() ? (
        <Form
          action={t.joinClass}
          onSubmit={(values) => request('classes/join', { ...values, code }).then(() => refreshMe())}
        >
          <label class="form-field">
            <span>
              {t.realName} <small>{t.realNameHint}</small>
            </span>
            <input type="text" name="realName" maxLength={80} autocomplete="name" required />
          </label>
        </Form>
      ) : (
        <SignInLink>{tournaments.signInToJoin}</SignInLink>
      )}
    </Page>
  );
}
