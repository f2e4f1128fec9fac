import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { NewChallenge } from '../../protocol/challenges.ts';
import { pathTo } from '../../protocol/pages.ts';
import { POOL_NAMES, POOLS, type Pool } from '../../protocol/pools.ts';
import type { Side } from '../../rules/board.ts';
import { Form } from '../api/Form.tsx';
import { request } from '../api/http.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { ensureSession } from '../session/session.ts';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { OpenChallenges } from './OpenChallenges.tsx';
import { useStakes } from './stakes.tsx';

/** Makes a challenge, and lists those that are still open. */
export function InvitePage() {
  const { rated, picker } = useStakes();
  const t = messages();
  const { route } = useLocation();
  const [control, setControl] = useState<Pool | 'none' | 'other'>('5+3');
  const [side, setSide] = useState<Side | 'any'>('any');

  const create = async ({ minutes, seconds }: Record<string, unknown>) => {
    const typed = { initialMs: Math.round(Number(minutes) * 60_000), incrementMs: Number(seconds) * 1000 };
    const clock = control === 'none' ? null : control === 'other' ? typed : POOLS[control];
    await ensureSession();
    const { id } = await request<{ id: string }>('challenges', {
      rated,
      clock,
      side: side === 'any' ? null : side,
    } satisfies NewChallenge);
    route(pathTo('challenge', id));
  };

  return (
    <Page title={t.challenge.invite} class="narrow">
      <p>{t.challenge.inviteLead}</p>
      {picker}
      <Form action={t.challenge.create} onSubmit={create}>
        <RadioGroup
          label={t.friend.clock}
          showLabel
          value={control}
          options={[
            ...POOL_NAMES.map((value) => ({ value, label: value })),
            { value: 'other', label: t.challenge.other },
            { value: 'none', label: t.challenge.none },
          ]}
          onChoose={setControl}
        />
        {control === 'other' && (
          <div class="pair">
            <label class="form-field">
              {t.challenge.minutes}
              <input type="number" name="minutes" min={0.25} max={180} step={0.25} defaultValue={15} required />
            </label>
            <label class="form-field">
              {t.challenge.seconds}
              <input type="number" name="seconds" min={0} max={180} defaultValue={10} required />
            </label>
          </div>
        )}
        {rated ? (
          <p class="muted">{t.challenge.noChoice}</p>
        ) : (
          <RadioGroup
            label={t.computer.side}
            showLabel
            value={side}
            options={(['any', 'x', 'o'] as const).map((value) => ({
              value,
              label: value === 'any' ? t.challenge.anySide : sideName(value),
            }))}
            onChoose={setSide}
          />
        )}
      </Form>
      <OpenChallenges />
    </Page>
  );
}
