import { useEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { type Puzzle, parsePuzzles, THEMES } from '../../notation/puzzle.ts';
import { PAGES } from '../../protocol/pages.ts';
import { Figures } from '../history/Standing.tsx';
import { words } from '../messages/language.ts';
import { Icon } from '../shell/Icon.tsx';
import { Page } from '../shell/Page.tsx';
import { keep } from '../storage/device.ts';
import { download } from '../study/download.ts';
import { Waiting } from '../study/Waiting.tsx';
import { PUZZLE_PROGRESS } from './format.ts';
import { dailyPuzzle, dayOf, FRESH_PROGRESS, nextPuzzle, withResult } from './progress.ts';
import puzzlesUrl from './puzzles.txt?url';
import { Try } from './Try.tsx';

const set = download(puzzlesUrl, parsePuzzles);
const progress = keep('senk.puzzles', PUZZLE_PROGRESS, () => FRESH_PROGRESS);

function Solving({ puzzles }: { puzzles: readonly Puzzle[] }) {
  const t = words().puzzles;
  const { query, route } = useLocation();
  const theme = THEMES.find((known) => known === query.theme);
  const isDaily = 'daily' in query;
  const [round, setRound] = useState(0);
  const { puzzle, day } = useMemo(() => {
    const today = dayOf(Date.now());
    const offered = puzzles.filter(({ themes }) => !theme || themes.includes(theme));
    const chosen = isDaily ? dailyPuzzle(puzzles, today) : nextPuzzle(offered, progress.state.peek(), Math.random());
    return { puzzle: chosen, day: today };
  }, [theme, isDaily, round]);
  if (!puzzle) return null;

  const { level, streak, bestStreak, solved, daily } = progress.state.value;
  return (
    <Try
      key={`${round} ${isDaily} ${puzzle.id}`}
      exercise={puzzle}
      onResult={(result) => {
        const next = withResult(progress.state.value, puzzle, result);
        progress.set(isDaily && result !== 'missed' ? { ...next, daily: day } : next);
      }}
      next={{ label: t.next, icon: 'next', run: () => (isDaily ? route(PAGES.puzzles) : setRound(round + 1)) }}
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
        <a class="button" href={`${PAGES.puzzles}?daily`} aria-current={isDaily && 'page'}>
          {daily === day && <Icon name="check" />}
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
