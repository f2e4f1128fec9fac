import { NOTIFICATION_KINDS } from '../../protocol/push.ts';
import { messages } from '../messages/language.ts';
import { me } from '../session/session.ts';
import { Toggle } from '../ui/Toggle.tsx';
import { chooseKinds, hasPush, permission, pushStage, wantedKinds } from './subscription.ts';

export function PushChoices() {
  const t = messages().push;
  const wanted = wantedKinds.value;
  if (!me.value) return null;
  const obstacle = !hasPush
    ? t.missing
    : permission.value === 'denied'
      ? t.denied
      : pushStage.value === 'new' && t.later;
  return (
    <>
      <h2>{t.title}</h2>
      {obstacle ? (
        <p class="muted">{obstacle}</p>
      ) : (
        <div class="card">
          {NOTIFICATION_KINDS.map((kind) => (
            <Toggle
              key={kind}
              label={t.kinds[kind]}
              isOn={wanted.includes(kind)}
              onChange={(isOn) => void chooseKinds(isOn ? [...wanted, kind] : wanted.filter((other) => other !== kind))}
            />
          ))}
        </div>
      )}
    </>
  );
}
