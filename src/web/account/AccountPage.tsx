import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import type { Me } from '../../protocol/players.ts';
import { words } from '../messages/language.ts';
import { request, useTask } from '../online/api.ts';
import { Trouble } from '../online/Trouble.tsx';
import { GameList } from '../players/GameList.tsx';
import { Choice } from '../shell/Choice.tsx';
import { notify } from '../shell/notices.ts';
import { Page } from '../shell/Page.tsx';
import { Field, Form } from './Form.tsx';
import { me, refreshMe, returnTo, setMe } from './session.ts';

const WAYS = ['login', 'signup', 'recover'] as const;

function Entrance({ onCode }: { onCode(code: string | undefined): void }) {
  const t = words().account;
  const [way, setWay] = useState<(typeof WAYS)[number]>('login');
  const enter = async (values: object) => {
    const { recoveryCode, ...player } = await request<Me & { recoveryCode?: string }>(way, values);
    onCode(recoveryCode);
    setMe(player);
  };
  return (
    <>
      <p class="quiet">{t.why}</p>
      <Choice
        label={t.title}
        value={way}
        options={WAYS.map((value) => ({ value, label: t.ways[value] }))}
        onChoose={setWay}
      />
      <Form key={way} action={t.actions[way]} onSubmit={enter}>
        <Field name="name" label={t.name} hint={way === 'signup' ? t.nameHint : undefined} autocomplete="username" />
        {way === 'recover' && <Field name="code" label={t.code} autocomplete="off" />}
        {way === 'login' ? (
          <Field name="password" label={t.password} autocomplete="current-password" />
        ) : (
          <Field
            name="password"
            label={way === 'signup' ? t.password : t.newPassword}
            hint={t.passwordHint}
            autocomplete="new-password"
          />
        )}
      </Form>
      {me.value && <GameList path="me/games" viewerId={me.value.id} />}
    </>
  );
}

function Inside({ player }: { player: Me }) {
  const t = words().account;
  const task = useTask();
  const leave = (path: string, body: object) => request(path, body).then(() => setMe(null));
  return (
    <>
      <a class="button primary" href={PAGES.online}>
        {words().online.title}
      </a>
      <a class="button" href={pathTo('player', player.name)}>
        {t.profile}
      </a>
      <a class="button" href="/api/me/export" download="senk-data.json">
        {t.download}
      </a>
      {[false, true].map((everywhere) => (
        <button
          key={everywhere}
          type="button"
          class="button"
          onClick={() => task.run(() => leave('logout', { everywhere }))}
        >
          {everywhere ? t.signOutEverywhere : t.signOut}
        </button>
      ))}
      <Trouble failure={task.failure} />
      <details class="card">
        <summary>{t.changePassword}</summary>
        <Form
          action={t.savePassword}
          onSubmit={(values) => request('me/password', values).then(() => notify('password'))}
        >
          <Field name="password" label={t.password} autocomplete="current-password" />
          <Field name="newPassword" label={t.newPassword} hint={t.passwordHint} autocomplete="new-password" />
        </Form>
      </details>
      <details class="card">
        <summary>{t.delete}</summary>
        <Form action={t.deleteForGood} onSubmit={(values) => leave('me/delete', values)}>
          <p>{t.deleteCost}</p>
          <Field name="password" label={t.password} autocomplete="current-password" />
        </Form>
      </details>
    </>
  );
}

export function AccountPage() {
  const t = words().account;
  const [code, setCode] = useState<string | undefined>(undefined);
  useEffect(() => void refreshMe(), []);
  const player = me.value;
  const { route } = useLocation();
  const isIn = player?.guest === false && !code;
  useEffect(() => {
    if (!isIn || !returnTo.value) return;
    route(returnTo.value, true);
    returnTo.value = undefined;
  }, [isIn]);
  if (code) {
    return (
      <Page key="code" title={t.code} class="narrow">
        <p>{t.codeWhy}</p>
        <code class="card secret">{code}</code>
        <button type="button" class="button primary" onClick={() => setCode(undefined)}>
          {t.codeSaved}
        </button>
      </Page>
    );
  }
  return (
    <Page title={player && !player.guest ? player.name : t.title} class="narrow">
      {player && !player.guest ? <Inside player={player} /> : <Entrance onCode={setCode} />}
    </Page>
  );
}
