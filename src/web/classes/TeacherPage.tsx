import { useLocation } from 'preact-iso';
import type { Card, ClassChange, ClassView, ClassWeek } from '../../protocol/classes.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { POOLS } from '../../protocol/pools.ts';
import { useMutation, useQuery } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { refreshMe } from '../session/session.ts';
import { makeTournament } from '../tournaments/NewTournament.tsx';
import { TournamentList } from '../tournaments/status.tsx';
import { Action, JoiningCode } from '../tournaments/widgets.tsx';
import { ErrorMessage, Pending } from '../ui/ErrorMessage.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { Page } from '../ui/Page.tsx';
import { Toggle } from '../ui/Toggle.tsx';
import { AddPupils } from './AddPupils.tsx';
import { Cards, type NewCards } from './Cards.tsx';
import { ClassTable } from './ClassTable.tsx';
import { HomeworkPicker } from './Homework.tsx';
import { Week } from './Week.tsx';

/** A laptop hashes a hundred passwords meanwhile. */
const CARDS_TIMEOUT_MS = 180_000;
const TOURNAMENT = { format: 'swiss', rated: false, clock: POOLS['3+2'], breakSeconds: 30 } as const;

interface Props {
  view: ClassView;
  settings: NonNullable<ClassView['settings']>;
  reload(): void;
}

export function TeacherPage({ view, settings, reload }: Props) {
  const { classes: t, teachers } = schoolMessages();
  const { route } = useLocation();
  const { id, name, homework, table, tournaments } = view;
  const path = `classes/${id}`;
  const week = useQuery<ClassWeek>(`${path}/week`);
  const opening = useMutation();
  // The passwords are stored nowhere else, so a reload must not lose them.
  const [newCards, setNewCards] = useHistoryState<NewCards | null>('cards', null);
  const refresh = () => {
    reload();
    week.reload();
  };
  const change = (body: ClassChange) => request(path, body).then(refresh);
  const makeCards = async (command: string, body: object, asked: number) => {
    const { cards } = await request<{ cards: Card[] }>(`${path}/${command}`, body, CARDS_TIMEOUT_MS);
    setNewCards({ cards, skipped: asked - cards.length });
    refresh();
    scrollTo(0, 0);
  };
  const openTournament = async () => {
    const waiting = tournaments.find(({ state, endedEarly }) => state !== 'finished' && !endedEarly);
    route(waiting ? pathTo('tournament', waiting.id) : await makeTournament({ ...TOURNAMENT, name, classId: id }));
  };
  const remove = async () => {
    await request(`${path}/delete`, {});
    await refreshMe();
    route(PAGES.classes, true);
  };

  if (newCards) return <Cards {...newCards} onDone={() => setNewCards(null)} />;
  const pupils = week.value?.pupils;
  return (
    <Page title={name} class="school">
      {table.length > 0 && (
        <Action isPrimary run={openTournament}>
          {t.tournament} <small>{t.tournamentHint}</small>
        </Action>
      )}
      {tournaments.length > 0 && <TournamentList tournaments={tournaments.slice(0, 3)} />}
      <details class="card" open={table.length === 0}>
        <summary>{t.add}</summary>
        <AddPupils path={path} onAdd={(names) => makeCards('pupils', { names }, names.length)} />
      </details>
      <details class="card">
        <summary>{t.settings}</summary>
        <div class="stack">
          <p>{t.codeAbout}</p>
          <JoiningCode code={settings.code} />
          <Action run={() => change({ newCode: true })}>{t.newCode}</Action>
          <Toggle
            label={t.open}
            hint={t.openHint}
            isOn={settings.isOpen}
            onChange={(isOpen) => opening.run(() => change({ isOpen }))}
          />
          <ErrorMessage failure={opening.failure} />
          <Action warning={t.deleteCost} run={remove}>
            {t.delete}
          </Action>
        </div>
      </details>
      <HomeworkPicker homework={homework} onChoose={(chosen) => change({ homework: chosen })} />
      {!pupils && <Pending {...week} />}
      {pupils && pupils.length > 0 && (
        <div class="stack">
          <Week
            pupils={pupils}
            homework={homework}
            send={(command, body) => request(`${path}/${command}`, body).then(refresh)}
            reset={(playerIds) => makeCards('reset', { playerIds }, playerIds.length)}
          />
        </div>
      )}
      <ClassTable rows={table} realNames={new Map(pupils?.map(({ playerId, realName }) => [playerId, realName]))} />
      {table.length > 0 && (
        <a class="button" href={`/api/${path}/table.csv`} download="senk-class.csv">
          {t.export}
        </a>
      )}
      <a class="link" href={PAGES.teachers}>
        {teachers.title}
      </a>
    </Page>
  );
}
