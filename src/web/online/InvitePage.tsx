import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { withBotLabel } from '../../protocol/bot-label.ts';
import type { Profile } from '../../protocol/players.ts';
import { POOL_NAMES, POOLS, type Pool } from '../../protocol/pools.ts';
import type { Side } from '../../rules/board.ts';
import { Form } from '../api/Form.tsx';
import { useQuery } from '../api/hooks.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { me } from '../session/session.ts';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { DAYS, DEFAULT_DAYS, makeChallenge } from './invite.ts';
import { enterAs, NicknameField } from './Nickname.tsx';
import { OpenChallenges } from './OpenChallenges.tsx';
import { FindPlayer, RecentOpponents } from './Opponents.tsx';
import { useRules } from './rules.tsx';
import { useStakes } from './stakes.tsx';

function useSlowTerms(rated: boolean) {
  const t = messages();
  const [days, setDays] = useState(String(DEFAULT_DAYS));
  const fields = (
    <>
      <RadioGroup
        label={t.slow.days}
        showLabel
        value={days}
        options={DAYS.map(String).map((value) => ({ value, label: value }))}
        onChoose={setDays}
      />
      <p class="muted">{t.slow.about}</p>
    </>
  );
  return { terms: { rated, clock: null, daysPerMove: Number(days) }, fields };
}

function useLiveTerms(rated: boolean, isSwap2: boolean) {
  const t = messages();
  const [control, setControl] = useState<Pool | 'none' | 'other'>('5+3');
  const [side, setSide] = useState<Side | 'any'>('any');
  const [typed, setTyped] = useState({ minutes: 15, seconds: 10 });
  const other = { initialMs: Math.round(typed.minutes * 60_000), incrementMs: typed.seconds * 1000 };
  const number = (name: keyof typeof typed, min: number, step: number) => (
    <label class="form-field">
      {t.challenge[name]}
      <input
        type="number"
        name={name}
        min={min}
        max={180}
        step={step}
        defaultValue={typed[name]}
        required
        onInput={({ currentTarget }) => setTyped({ ...typed, [name]: Number(currentTarget.value) })}
      />
    </label>
  );
  const fields = (
    <>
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
          {number('minutes', 0.25, 0.25)}
          {number('seconds', 0, 1)}
        </div>
      )}
      {rated ? (
        <p class="muted">{isSwap2 ? t.rules.fairTurns : t.challenge.noChoice}</p>
      ) : (
        <RadioGroup
          label={t.computer.side}
          showLabel
          value={side}
          options={(['any', 'x', 'o'] as const).map((value) => ({
            value,
            label: value === 'any' ? t.challenge.anySide : isSwap2 ? t.swap2.roles[value] : sideName(value),
          }))}
          onChoose={setSide}
        />
      )}
      <p class="muted">{t.challenge.liveCost}</p>
    </>
  );
  const clock = control === 'none' ? null : control === 'other' ? other : POOLS[control];
  return { terms: { rated, clock, side: side === 'any' ? null : side }, fields };
}

/** Makes a challenge: a link, one for the player named by `?to=`, or with `?open` one for the lobby. */
export function InvitePage() {
  const t = messages();
  const { route, query } = useLocation();
  const { to } = query;
  const isListed = !to && 'open' in query;
  const { rules, picker: rulesPicker, canBeRated } = useRules();
  const stakes = useStakes('invitation');
  const recipient = useQuery<Profile>(to && `players/${encodeURIComponent(to)}`).value;
  const bot = recipient?.bot;
  const isPersonAndBot = recipient !== undefined && bot !== me.value?.bot;
  const rated = stakes.rated && canBeRated && !isPersonAndBot;
  const [pace = bot ? 'live' : 'slow', setPace] = useState<'slow' | 'live' | undefined>(undefined);
  const choices = { slow: useSlowTerms(rated), live: useLiveTerms(rated, rules.opening === 'swap2') };
  const { terms: paceTerms, fields } = choices[isListed ? 'slow' : pace];
  const terms = { ...paceTerms, ...rules };

  const create = async (values: Record<string, unknown>) => {
    await enterAs(values);
    const reach = to ? { to } : isListed ? { listed: true } : pace === 'slow' && { reusable: true };
    route(await makeChallenge({ ...terms, ...reach }));
  };
  const title = to
    ? t.opponents.challengeOf(withBotLabel({ name: to, bot }))
    : isListed
      ? t.slow.post
      : t.challenge.invite;
  return (
    <Page title={title} class="narrow">
      {!isListed && (
        <RadioGroup
          label={t.challenge.pace}
          value={pace}
          options={(['slow', 'live'] as const).map((value) => ({ value, ...t.challenge.paces[value] }))}
          onChoose={setPace}
        />
      )}
      <Form action={to ? t.challenge.send : isListed ? t.slow.postAction : t.challenge.create} onSubmit={create}>
        {fields}
        {!isPersonAndBot && (canBeRated ? stakes.picker : stakes.picker && <p class="muted">{t.rules.casual}</p>)}
        {rulesPicker}
        <NicknameField />
      </Form>
      <OpenChallenges />
      {!to && !isListed && (
        <>
          <FindPlayer />
          <RecentOpponents terms={terms} />
        </>
      )}
    </Page>
  );
}
