import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { type Puzzle, parsePuzzles, THEMES } from '../../notation/puzzle.ts';
import { PAGES } from '../../protocol/pages.ts';
import { words } from '../messages/language.ts';
import { askToPersist, keep } from '../storage/device.ts';
import { download } from '../study/download.ts';
import { Waiting } from '../study/PendingPage.tsx';
import { recall, remember } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Figures } from '../ui/Stats.tsx';
import { Try } from './ExerciseBoard.tsx';
import { PUZZLE_PROGRESS } from './format.ts';
import {
  dailyPuzzle,
  dayOf,
  FRESH_PROGRESS,
  nextPuzzle,
  openPuzzle,
  withClosed,
  withDaily,
  withOpened,
  withResult,
} from './progress.ts';
import puzzlesUrl from './puzzles.txt?url';

const set = download(puzzlesUrl, parsePuzzles);
const progress = keep('senk.puzzles', PUZZLE_PROGRESS, () => FRESH_PROGRESS);

function Solving({ puzzles }: { puzzles: readonly Puzzle[] }) {
  const t = words().puzzles;
  const { query, route } = useLocation();
  const theme = THEMES.find((known) => known === query.theme);
  const isDaily = 'daily' in query;
  // Each new value asks for another puzzle than the one `left`.
  const [round, setRound] = useState<{ left?: Puzzle }>({});
  const today = dayOf(Date.now());
  const { puzzle, day } = useMemo(() => {
    const known = progress.state.peek();
    const offered = puzzles.filter((one) => one !== round.left && (!theme || one.themes.includes(theme)));
    const chosen = isDaily
      ? dailyPuzzle(puzzles, today)
      : (openPuzzle(offered, known, recall('puzzle')) ?? nextPuzzle(offered, known, Math.random()));
    return { puzzle: chosen, day: today };
  }, [theme, isDaily, round]);
  useLayoutEffect(() => {
    if (!puzzle || isDaily) return;
    // With this entry of the browser's history too, so that each tab reloads its own puzzle.
    remember('puzzle', puzzle.id);
    progress.set(withOpened(progress.state.value, puzzle));
  }, [puzzle, theme, isDaily]);
  if (!puzzle) return null;

  const { level, streak, bestStreak, solved, daily, shown } = progress.state.value;
  const moveOn = () => {
    progress.set(withClosed(progress.state.value, puzzle));
    if (isDaily) route(PAGES.puzzles);
    else setRound({ left: puzzle });
  };
  return (
    <Try
      key={`${isDaily} ${puzzle.id}`}
      exercise={puzzle}
      isShown={shown?.includes(puzzle.id)}
      onResult={(result) => {
        const next = withResult(progress.state.value, puzzle, result);
        if (result === 'solved') {
          remember('puzzle', undefined);
          askToPersist();
        }
        progress.set(isDaily && result === 'solved' ? withDaily(next, day) : next);
      }}
      next={{ label: t.next, icon: 'next', run: moveOn }}
    >
      <Figures
        figures={[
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
          onClick={() => isDaily && setRound({})}
        >
          {daily === today && <Icon name="check" />}
          {t.daily}
        </a>
      </div>
    </Try>
  );
}

export function PuzzlesPage() {
  const t = words().puzzles;
  const { query } = useLocation();
  useEffect(set.start, []);
  const { value, hasFailed = false } = set.state.value;
  if (!value) return <Waiting hasFailed={hasFailed} retry={set.start} />;
  return (
    <Page title={'daily' in query ? t.daily : t.title} hideTitle class="study">
      <Solving puzzles={value} />
    </Page>
  );
}
