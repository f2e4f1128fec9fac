import './puzzles.css';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { messages } from '../messages/language.ts';
import { usePuzzleSearch } from '../mistakes/search.ts';
import { PendingPage } from '../study/PendingPage.tsx';
import { Page } from '../ui/Page.tsx';
import { OwnPuzzles } from './OwnPuzzles.tsx';
import { Practice } from './Practice.tsx';
import { Run } from './Run.tsx';
import { puzzleFile } from './state.ts';

export function PuzzlesPage() {
  const t = messages();
  const { query } = useLocation();
  useEffect(puzzleFile.start, []);
  usePuzzleSearch(!('run' in query));
  const { value, hasFailed = false } = puzzleFile.state.value;
  if (!value) return <PendingPage hasFailed={hasFailed} retry={puzzleFile.start} />;
  let [title, content] = [
    'daily' in query ? t.puzzles.daily : t.puzzles.title,
    <Practice key="practice" puzzles={value} />,
  ];
  if ('own' in query) [title, content] = [t.own.title, <OwnPuzzles key="own" />];
  if ('run' in query) [title, content] = [t.run.title, <Run key="run" puzzles={value} />];
  return (
    <Page title={title} hideTitle class="study">
      {content}
    </Page>
  );
}
