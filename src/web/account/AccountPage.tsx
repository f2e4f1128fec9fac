import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { Field, Form, warnIfUnanswered } from '../api/Form.tsx';
import { useMutation } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { messages } from '../messages/language.ts';
import { GameList } from '../players/GameList.tsx';
import { nameOf } from '../players/names.ts';
import { setProgress } from '../progress/progress.ts';
import { account, isConfirmed, me, refreshMe, returnTo, setMe } from '../session/session.ts';
import { hasSlowGames } from '../slow/turns.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { notify } from '../ui/notices.ts';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { Toggle } from '../ui/Toggle.tsx';
import { CodePage, NewCode, newCode } from './RecoveryCode.tsx';
import { SignOut } from './SignOut.tsx';
import { type AuthResponse, signUp } from './sign-up.ts';
import { Tokens } from './Tokens.tsx';

const MODES = ['login', 'signup', 'recover'] as const;
const DOWNLOAD = 'senk-data.json';
const DOWNLOAD_TIMEOUT_MS = 300_000;

async function deleteAccount(values: Record<string, unknown>): Promise<void> {
  const id = account.value?.id;
  await request('me/delete', values);
  setMe(null);
  if (id) setProgress(id);
}

function SignInForms() {
  const t = messages().account;
  const [mode, setMode] = useState<(typeof MODES)[number]>('login');
  const [isBot, setBot] = useState(false);
  const submit = async (values: Record<string, unknown>) => {
    const { recoveryCode, ...player } = await (mode === 'signup'
      ? signUp({ ...values, bot: isBot })
      : request<AuthResponse>(mode, values));
    newCode.value = recoveryCode ? { accountId: player.id, code: recoveryCode } : undefined;
    setMe(player);
  };
  return (
    <>
      <p class="muted">{t.why}</p>
      {mode !== 'signup' && hasSlowGames() && <p>{messages().slow.guestGamesMove}</p>}
      <RadioGroup
        label={t.title}
        value={mode}
        options={MODES.map((value) => ({ value, label: t.modes[value] }))}
        onChoose={setMode}
      />
      <Form key={mode} action={t.actions[mode]} onSubmit={submit}>
        <Field name="name" label={t.name} hint={mode === 'signup' ? t.nameHint : undefined} autocomplete="username" />
        {mode === 'recover' && <Field name="code" label={t.code} autocomplete="off" />}
        {mode === 'login' ? (
          <Field name="password" label={t.password} autocomplete="current-password" />
        ) : (
          <Field
            name="password"
            label={mode === 'signup' ? t.password : t.newPassword}
            hint={t.passwordHint}
            autocomplete="new-password"
          />
        )}
        {mode === 'signup' && (
          <Toggle label={messages().bots.signUp} hint={messages().bots.signUpHint} isOn={isBot} onChange={setBot} />
        )}
      </Form>
      {me.value && <GameList path="me/games" viewerId={me.value.id} />}
    </>
  );
}

/** Fetched by the page, since a plain link would fail silently. */
async function downloadData(): Promise<void> {
  const data = await request('me/export', undefined, DOWNLOAD_TIMEOUT_MS);
  const href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: DOWNLOAD }).click();
}

function AccountActions({ player }: { player: NonNullable<typeof account.value> }) {
  const t = messages().account;
  const mutation = useMutation();
  const download = (event: Event) => {
    event.preventDefault();
    mutation.run(downloadData);
  };
  const isPlaying = player.playing.length > 0;
  return (
    <>
      {player.recoveryCodeUnconfirmed && <NewCode {...player} />}
      <a class="button primary" href={PAGES.online}>
        {messages().online.title}
      </a>
      <a class="button" href={pathTo('player', player.name)}>
        {t.profile}
      </a>
      <a class="button" href="/api/me/export" download={DOWNLOAD} aria-disabled={mutation.isBusy} onClick={download}>
        {t.download}
      </a>
      <ErrorMessage failure={mutation.failure} />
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
      <Tokens />
      <details class="card">
        <summary>{t.delete}</summary>
        <Form action={t.deleteForGood} onSubmit={deleteAccount}>
          <p>
            {t.deleteCost} {(isPlaying || hasSlowGames()) && <b>{t.deleteResigns}</b>}
          </p>
          <Field name="password" label={t.password} autocomplete="current-password" />
        </Form>
      </details>
    </>
  );
}

export function AccountPage() {
  const t = messages().account;
  useEffect(() => void refreshMe(), []);
  const player = account.value;
  const code = player && newCode.value?.accountId === player.id ? newCode.value.code : undefined;
  const { route } = useLocation();
  const isReady = player !== undefined && isConfirmed.value && !code;
  useEffect(() => {
    if (!isReady || !returnTo.value) return;
    route(returnTo.value, true);
    returnTo.value = undefined;
  }, [isReady]);
  if (code) return <CodePage code={code} />;
  return (
    <Page title={player ? nameOf(player) : t.title} class="narrow">
      {player ? <AccountActions player={player} /> : <SignInForms />}
    </Page>
  );
}
