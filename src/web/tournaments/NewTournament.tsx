import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { FORMATS, type Format, roundRobinRounds, suggestedRounds } from '../../online/tournament/pairings.ts';
import { pathTo } from '../../protocol/pages.ts';
import { POOL_NAMES, POOLS, type Pool } from '../../protocol/pools.ts';
import type { NewTournament as Terms } from '../../protocol/tournaments.ts';
import { Form } from '../api/Form.tsx';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { useRules } from '../online/rules.tsx';
import { me } from '../session/session.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { Toggle } from '../ui/Toggle.tsx';

/** Of each player, in a long game. A round lasts as long as its longest game. */
const MOVES = 20;
const BREAKS = { '30': '30 s', '120': '2 min' };

/** Returns its page. */
export const makeTournament = async (terms: Terms): Promise<string> =>
  pathTo('tournament', (await request<{ id: string }>('tournaments', terms)).id);

interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onInput(value: number): void;
}

const NumberField = ({ label, value, min, max, onInput }: NumberProps) => (
  <label class="form-field">
    {label}
    <input
      type="number"
      {...{ min, max }}
      value={value || ''}
      required
      onInput={({ currentTarget }) => onInput(Number(currentTarget.value))}
    />
  </label>
);

export function NewTournament() {
  const { tournaments: t, friend, online, rules: ruleWords } = schoolMessages();
  const { route } = useLocation();
  const { rules, picker: rulesPicker, canBeRated } = useRules();
  const [choices, setChoices] = useState({
    format: 'swiss' as Format,
    pool: '3+2' as Pool,
    players: 16,
    typedRounds: undefined as number | undefined,
    minutes: 30,
    pause: '30' as keyof typeof BREAKS | 'none',
    isDouble: false,
    rated: false,
    listed: false,
    bots: false,
    classId: '',
  });
  const choose = (change: Partial<typeof choices>) => setChoices({ ...choices, ...change });
  const { format, pool, players, typedRounds, minutes, pause, isDouble, rated, listed, bots, classId } = choices;
  const isArena = format === 'arena';
  const clock = POOLS[pool];
  const rounds =
    format === 'swiss'
      ? (typedRounds ?? suggestedRounds(Math.max(2, players)))
      : roundRobinRounds(Math.max(2, players));
  const breakSeconds = pause === 'none' ? null : Number(pause);
  const gamesPerRound = isDouble ? 2 : 1;
  const gameMinutes = (2 * (clock.initialMs + MOVES * clock.incrementMs)) / 60_000;
  const totalMinutes = isArena
    ? minutes + gameMinutes
    : rounds * (gamesPerRound * gameMinutes + (breakSeconds ?? 60) / 60);
  const taught = me.value?.classes?.filter(({ isTeacher }) => isTeacher) ?? [];
  const mayList = !classId && !me.value?.confined;
  const mayAdmitBots = mayList && !(rated && canBeRated);

  const create = async ({ name }: Record<string, unknown>) => {
    const terms = {
      name: String(name),
      format,
      clock,
      ...rules,
      rated: rated && canBeRated,
      listed: listed && mayList,
      bots: bots && mayAdmitBots,
      classId: classId || null,
    };
    route(
      await makeTournament({
        ...terms,
        ...(isArena ? { minutes } : { rounds: format === 'swiss' ? rounds : null, breakSeconds, gamesPerRound }),
      }),
      true,
    );
  };
  return (
    <Form action={t.make} onSubmit={create}>
      <label class="form-field">
        {t.name}
        <input type="text" name="name" maxLength={60} autocomplete="off" required />
      </label>
      {taught.length > 0 && (
        <label class="form-field">
          {t.forWhom}
          <select value={classId} onChange={({ currentTarget }) => choose({ classId: currentTarget.value })}>
            <option value="">{t.anyone}</option>
            {taught.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <RadioGroup
        label={t.format}
        value={format}
        options={FORMATS.map((value) => ({ value, label: t.formats[value] }))}
        onChoose={(value) => choose({ format: value })}
      />
      <p class="muted">{t.about[format]}</p>
      <RadioGroup
        label={friend.clock}
        showLabel
        value={pool}
        options={POOL_NAMES.map((value) => ({ value, label: value }))}
        onChoose={(value) => choose({ pool: value })}
      />
      <div class="pair">
        {isArena ? (
          <NumberField
            label={t.minutes}
            value={minutes}
            min={1}
            max={720}
            onInput={(value) => choose({ minutes: value })}
          />
        ) : (
          <NumberField
            label={t.expected}
            value={players}
            min={2}
            max={format === 'swiss' ? 600 : 50}
            onInput={(value) => choose({ players: value, typedRounds: undefined })}
          />
        )}
        {format === 'swiss' && (
          <NumberField
            label={t.rounds}
            value={rounds}
            min={1}
            max={30}
            onInput={(value) => choose({ typedRounds: value })}
          />
        )}
      </div>
      <p role="status">
        {isArena ? t.arenaEstimate(Math.ceil(totalMinutes)) : t.estimate(rounds, Math.ceil(totalMinutes))}
      </p>
      <details class="card">
        <summary>{t.more}</summary>
        <div class="stack">
          {!isArena && (
            <RadioGroup
              label={t.pause}
              showLabel
              value={pause}
              options={(['30', '120', 'none'] as const).map((value) => ({
                value,
                label: value === 'none' ? t.byHand : BREAKS[value],
              }))}
              onChoose={(value) => choose({ pause: value })}
            />
          )}
          <div>
            {!isArena && (
              <Toggle
                label={t.twoGames}
                hint={t.twoGamesHint}
                isOn={isDouble}
                onChange={(isOn) => choose({ isDouble: isOn })}
              />
            )}
            {canBeRated && (
              <Toggle
                label={online.rated}
                hint={t.ratedHint}
                isOn={rated}
                onChange={(isOn) => choose({ rated: isOn })}
              />
            )}
            {mayList && (
              <Toggle
                label={t.isListed}
                hint={t.listedHint}
                isOn={listed}
                onChange={(isOn) => choose({ listed: isOn })}
              />
            )}
            {mayAdmitBots && (
              <Toggle label={t.admitsBots} hint={t.botsHint} isOn={bots} onChange={(isOn) => choose({ bots: isOn })} />
            )}
          </div>
          {!canBeRated && <p class="muted">{ruleWords.casual}</p>}
        </div>
      </details>
      {rulesPicker}
    </Form>
  );
}
