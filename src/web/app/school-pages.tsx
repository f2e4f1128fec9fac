// Tournaments and classes, with their own words and style sheet. Nothing else downloads any of it.

import { useEffect } from 'preact/hooks';
import { useRoute } from 'preact-iso';
import type { SCHOOL_PAGES } from '../../protocol/pages.ts';
import { ClassesPage } from '../classes/ClassesPage.tsx';
import { ClassPage } from '../classes/ClassPage.tsx';
import { CodePage, JoinPage } from '../classes/JoinPage.tsx';
import { TeachersGuide } from '../classes/TeachersGuide.tsx';
import { laterFailures } from '../messages/failures.ts';
import { loadSchoolMessages, schoolMessages } from '../messages/school.ts';
import { isConfirmed, refreshMe } from '../session/session.ts';
import { startFollowing } from '../tournaments/follow.ts';
import { ProjectorPage } from '../tournaments/ProjectorPage.tsx';
import { ResultsPage } from '../tournaments/ResultsPage.tsx';
import styles from '../tournaments/school.css?url';
import { TournamentPage } from '../tournaments/TournamentPage.tsx';
import { TournamentsPage } from '../tournaments/TournamentsPage.tsx';

export { HomeLinks } from '../classes/ClassesPage.tsx';

const COMPONENTS = {
  tournaments: TournamentsPage,
  tournament: TournamentPage,
  projector: ProjectorPage,
  results: ResultsPage,
  classes: ClassesPage,
  class: ClassPage,
  teachers: TeachersGuide,
  join: JoinPage,
  code: CodePage,
};

export function SchoolPage() {
  const { page, params } = useRoute() as ReturnType<typeof useRoute> & { page: (typeof SCHOOL_PAGES)[number] };
  // The cookie may have outlasted what the device stored.
  useEffect(() => void (isConfirmed.value || refreshMe()), []);
  const Component = COMPONENTS[page];
  const id = params.id ?? params.code ?? '';
  return <Component key={id} id={id} />;
}

const loadStyles = () =>
  new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href: styles, onload, onerror }),
    ),
  );

export async function prepare(): Promise<void> {
  await Promise.all([loadSchoolMessages(), loadStyles()]);
  laterFailures.value = () => schoolMessages().schoolFailures;
}

startFollowing();
