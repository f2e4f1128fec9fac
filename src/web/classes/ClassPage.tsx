import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { ClassView } from '../../protocol/classes.ts';
import { PAGES } from '../../protocol/pages.ts';
import { useQuery } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { refreshMe, sessionVersion } from '../session/session.ts';
import { TournamentList } from '../tournaments/status.tsx';
import { Action, Waiting } from '../tournaments/widgets.tsx';
import { Page } from '../ui/Page.tsx';
import { ClassTable } from './ClassTable.tsx';
import { HomeworkLink } from './Homework.tsx';
import { TeacherPage } from './TeacherPage.tsx';

/** A pupil who has just signed in is waiting for the teacher's tournament, so at first the page asks again. */
const EAGER = { everyMs: 15_000, forMs: 600_000 };

function PupilPage({ view, reload }: { view: ClassView; reload(): void }) {
  const { classes: t, online } = schoolMessages();
  const { route } = useLocation();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), EAGER.everyMs);
    const stop = () => clearInterval(timer);
    setTimeout(stop, EAGER.forMs);
    return stop;
  }, []);
  const leave = async () => {
    await request(`classes/${view.id}/leave`, {});
    await refreshMe();
    route(PAGES.home, true);
  };
  return (
    <Page title={view.name} class="narrow school">
      {view.tournaments.length > 0 && <TournamentList tournaments={view.tournaments.slice(0, 3)} />}
      {view.homework && <HomeworkLink homework={view.homework} />}
      <a class="button" href={PAGES.online}>
        {online.title}
      </a>
      <ClassTable rows={view.table} />
      {view.mayLeave && (
        <Action warning={t.leaveCost} run={leave}>
          {t.leave}
        </Action>
      )}
    </Page>
  );
}

function Class({ id }: { id: string }) {
  const { classes: t, online } = schoolMessages();
  const query = useQuery<ClassView>(`classes/${encodeURIComponent(id)}`);
  const { value: view, reload } = query;
  if (!view) return <Waiting title={online.classes} signIn={t.signInToSee} {...query} />;
  return view.settings ? (
    <TeacherPage view={view} settings={view.settings} reload={reload} />
  ) : (
    <PupilPage view={view} reload={reload} />
  );
}

/** Real names leave the screen with the teacher's session. */
export const ClassPage = ({ id }: { id: string }) => <Class key={sessionVersion.value} id={id} />;
