import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { type Puzzle, parsePuzzles, THEMES } from '../../notation/puzzle.ts';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { persisted, requestPersistentStorage } from '../storage/device.ts';
import { lazyFile } from '../study/lazy-file.ts';
import { PendingPage } from '../study/PendingPage.tsx';
import { getHistoryState, setHistoryState } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Stats } from '../ui/Stats.tsx';
import { ExerciseBoard } from './ExerciseBoard.tsx';
import { PUZZLE_PROGRESS } from './format.ts';
import {
  dailyPuzzle,
  dayOf,
  INITIAL_PROGRESS,
  nextPuzzle,
  openPuzzle,
  withClosed,
  withDaily,
  withOpened,
  withResult,
} from './progress.ts';
import puzzlesUrl from './puzzles.txt?url';

const puzzleFile = lazyFile(puzzlesUrl, parsePuzzles);
const progress = persisted('senk.puzzles', PUZZLE_PROGRESS, () => INITIAL_PROGRESS);

function Solving({ puzzles }: { puzzles: readonly Puzzle[] }) {
  const t = messages().puzzles;
  const { query, route } = useLocation();
  const theme = THEMES.find((known) => known === query.theme);
  const isDaily = 'daily' in query;
  // Each new value selects a puzzle again, other than the `skipped` one.
  const [request, setRequest] = useState<{ skipped?: Puzzle }>({});
  const today = dayOf(Date.now());
  const { puzzle, day } = useMemo(() => {
    const known = progress.state.peek();
    const offered = puzzles.filter((one) => one !== request.skipped && (!theme || one.themes.includes(theme)));
    const chosen = isDaily
      ? dailyPuzzle(puzzles, today)
      : (openPuzzle(offered, known, getHistoryState('puzzle')) ?? nextPuzzle(offered, known, Math.random()));
    return { puzzle: chosen, day: today };
  }, [theme, isDaily, request]);
  useLayoutEffect(() => {
    if (!puzzle || isDaily) return;
    // Stored in the history entry too, so that each tab reloads its own puzzle.
    setHistoryState('puzzle', puzzle.id);
    progress.set(withOpened(progress.state.value, puzzle));
  }, [puzzle, theme, isDaily]);
  if (!puzzle) return null;

  const { level, streak, bestStreak, solved, daily, shown } = progress.state.value;
  const moveOn = () => {
    progress.set(withClosed(progress.state.value, puzzle));
    if (isDaily) route(PAGES.puzzles);
    else setRequest({ skipped: puzzle });
  };
  return (
    <ExerciseBoard
      key={`${isDaily} ${puzzle.id}`}
      exercise={puzzle}
      isShown={shown?.includes(puzzle.id)}
      onResult={(result) => {
        const next = withResult(progress.state.value, puzzle, result);
        if (result === 'solved') {
          setHistoryState('puzzle', undefined);
          requestPersistentStorage();
        }
        progress.set(isDaily && result === 'solved' ? withDaily(next, day) : next);
      }}
      next={{ label: t.next, icon: 'next', run: moveOn }}
    >
      <Stats
        stats={[
          [t.level, String(Math.round(level / 10))],
          [t.streak, String(streak)],
          [t.bestStreak, String(bestStreak)],
          [t.count, String(solved.length)],
        ]}
      />
      <div class="pair">
        <select
          aria-label={t.theme}
          value={theme ?? ''}
          onChange={({ currentTarget: { value } }) => route(value ? `${PAGES.puzzles}?theme=${value}` : PAGES.puzzles)}
        >
          <option value="">{t.allThemes}</option>
          {THEMES.map((known) => (
            <option key={known} value={known}>
              {t.themes[known]}
            </option>
          ))}
        </select>
        {/* Midnight leaves the board alone. This link then leads to the new day's puzzle. */}
        <a
          class="button"
          href={`${PAGES.puzzles}?daily`}
          aria-current={isDaily && day === today && 'page'}
          onClick={() => isDaily && setRequest({})}
        >
          {daily === today && <Icon name="check" />}
          {t.daily}
        </a>
      </div>
    </ExerciseBoard>
  );
}

export function PuzzlesPage() {
  const t = messages().puzzles;
  const { query } = useLocation();
  useEffect(puzzleFile.start, []);
  const { value, hasFailed = false } = puzzleFile.state.value;
  if (!value) return <PendingPage hasFailed={hasFailed} retry={puzzleFile.start} />;
  return (
    <Page title={'daily' in query ? t.daily : t.title} hideTitle class="study">
      <Solving puzzles={value} />
    </Page>
  );
}
