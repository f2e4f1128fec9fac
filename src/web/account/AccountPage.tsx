import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { Field, Form, warnIfUnanswered } from '../api/Form.tsx';
import { useTask } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { words } from '../messages/language.ts';
import { GameList } from '../players/GameList.tsx';
import { account, isConfirmed, me, refreshMe, returnTo, setMe } from '../session/session.ts';
import { Trouble } from '../ui/ErrorMessage.tsx';
import { notify } from '../ui/notices.ts';
import { Page } from '../ui/Page.tsx';
import { Choice } from '../ui/RadioGroup.tsx';
import { CodePage, NewCode, newCode } from './RecoveryCode.tsx';
import { SignOut } from './SignOut.tsx';
import { type Entered, signUp } from './sign-up.ts';

const WAYS = ['login', 'signup', 'recover'] as const;
const DOWNLOAD = 'senk-data.json';
const DOWNLOAD_TIMEOUT_MS = 300_000;

function Entrance() {
  const t = words().account;
  const [way, setWay] = useState<(typeof WAYS)[number]>('login');
  const enter = async (values: Record<string, unknown>) => {
    const { recoveryCode, ...player } = await (way === 'signup' ? signUp(values) : request<Entered>(way, values));
    newCode.value = recoveryCode ? { accountId: player.id, code: recoveryCode } : undefined;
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

/** Fetched by the page, since a plain link would fail without a word. */
async function downloadData(): Promise<void> {
  const data = await request('me/export', undefined, DOWNLOAD_TIMEOUT_MS);
  const href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: DOWNLOAD }).click();
}

function Inside({ player }: { player: NonNullable<typeof account.value> }) {
  const t = words().account;
  const task = useTask();
  const download = (event: Event) => {
    event.preventDefault();
    task.run(downloadData);
  };
  const isPlaying = player.playing.length > 0;
  return (
    <>
      {player.recoveryCodeUnconfirmed && <NewCode {...player} />}
      <a class="button primary" href={PAGES.online}>
        {words().online.title}
      </a>
      <a class="button" href={pathTo('player', player.name)}>
        {t.profile}
      </a>
      <a class="button" href="/api/me/export" download={DOWNLOAD} aria-disabled={task.isBusy} onClick={download}>
        {t.download}
      </a>
      <Trouble failure={task.failure} />
      <SignOut />
      {!player.recoveryCodeUnconfirmed && <NewCode {...player} />}
      <details class="card">
        <summary>{t.changePassword}</summary>
        <Form
          action={t.savePassword}
          onSubmit={(values) =>
            request('me/password', values).then(() => notify('password'), warnIfUnanswered('passwordUnsure'))
          }
        >
          <p>
            {t.passwordCost} {isPlaying && <b>{t.passwordCutsGame}</b>}
          </p>
          <Field name="password" label={t.password} autocomplete="current-password" />
          <Field name="newPassword" label={t.newPassword} hint={t.passwordHint} autocomplete="new-password" />
        </Form>
      </details>
      <details class="card">
        <summary>{t.delete}</summary>
        <Form action={t.deleteForGood} onSubmit={(values) => request('me/delete', values).then(() => setMe(null))}>
          <p>
            {t.deleteCost} {isPlaying && <b>{t.deleteResigns}</b>}
          </p>
          <Field name="password" label={t.password} autocomplete="current-password" />
        </Form>
      </details>
    </>
  );
}

export function AccountPage() {
  const t = words().account;
  useEffect(() => void refreshMe(), []);
  const player = account.value;
  const code = player && newCode.value?.accountId === player.id ? newCode.value.code : undefined;
  const { route } = useLocation();
  const isIn = player !== undefined && isConfirmed.value && !code;
  useEffect(() => {
    if (!isIn || !returnTo.value) return;
    route(returnTo.value, true);
    returnTo.value = undefined;
  }, [isIn]);
  if (code) return <CodePage code={code} />;
  return (
    <Page title={player?.name ?? t.title} class="narrow">
      {player ? <Inside player={player} /> : <Entrance />}
    </Page>
  );
}
