import { messages } from '../messages/language.ts';
import { ensureSession, isSignedIn, me } from '../session/session.ts';

const ownNickname = (): string => (me.value?.guest ? me.value.name.replace(/^Guest#.*/, '') : '');

/** For a form whose values go to `enterAs`. An account has a name already. */
export function NicknameField() {
  const t = messages().challenge;
  if (isSignedIn()) return null;
  return (
    <label class="form-field">
      <span>
        {t.nickname} <small>{t.nicknameHint}</small>
      </span>
      <input key={ownNickname()} type="text" name="nickname" autocomplete="nickname" defaultValue={ownNickname()} />
    </label>
  );
}

/** Starts a guest session if there is none, and gives a guest the nickname that they typed. */
export function enterAs({ nickname }: Record<string, unknown>): Promise<void> {
  const typed = String(nickname ?? '').trim();
  return ensureSession(typed && typed !== ownNickname() ? typed : undefined);
}
