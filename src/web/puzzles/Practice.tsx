// Puzzles that follow the player's level, and the daily one.

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { type Puzzle, THEMES } from '../../notation/puzzle.ts';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { today } from '../progress/days.ts';
import { requestPersistentStorage } from '../storage/device.ts';
import { getHistoryState, setHistoryState } from '../ui/history-state.ts';
import { ShareButton } from '../ui/ShareButton.tsx';
import { Stats } from '../ui/Stats.tsx';
import { dailyStreak, describeDaily, isDailySolved, recordDaily } from './daily.ts';
import { ExerciseBoard } from './ExerciseBoard.tsx';
import { Modes } from './Modes.tsx';
import { dailyPuzzle, nextPuzzle, openPuzzle, withClosed, withOpened, withResult } from './progress.ts';
import { puzzleProgress, setPuzzleProgress } from './state.ts';

export function Practice({ puzzles }: { puzzles: readonly Puzzle[] }) {
  const t = messages();
  const { query, route } = useLocation();
  const theme = THEMES.find((known) => known === query.theme);
  const isDaily = 'daily' in query;
  // Each new value selects a puzzle again, other than the `skipped` one.
  const [request, setRequest] = useState<{ skipped?: Puzzle }>({});
  const { puzzle, day } = useMemo(() => {
    const known = puzzleProgress.peek();
    const offered = puzzles.filter((one) => one !== request.skipped && (!theme || one.themes.includes(theme)));
    const chosen = isDaily
      ? dailyPuzzle(puzzles, today())
      : (openPuzzle(offered, known, getHistoryState('puzzle')) ?? nextPuzzle(offered, known, Math.random()));
    return { puzzle: chosen, day: today() };
  }, [theme, isDaily, request]);
  useLayoutEffect(() => {
    if (!puzzle || isDaily) return;
    // Stored in the history entry too, so that each tab reloads its own puzzle.
    setHistoryState('puzzle', puzzle.id);
    setPuzzleProgress(withOpened(puzzleProgress.value, puzzle));
  }, [puzzle, theme, isDaily]);
  if (!puzzle) return null;

  const { streak, bestStreak, solved, shown } = puzzleProgress.value;
  const close = () => setPuzzleProgress(withClosed(puzzleProgress.value, puzzle));
  const moveOn = () => {
    close();
    if (isDaily) route(PAGES.puzzles);
    else setRequest({ skipped: puzzle });
  };
  return (
    <ExerciseBoard
      key={`${isDaily} ${puzzle.id}`}
      exercise={puzzle}
      isShown={shown?.includes(puzzle.id)}
      onResult={(result) => {
        // A solution that is on the board again after a reload is no second slip.
        if (isDaily && !(result === 'shown' && shown?.includes(puzzle.id))) recordDaily(day, result);
        setPuzzleProgress(withResult(puzzleProgress.value, puzzle, result));
        if (result !== 'solved') return;
        setHistoryState('puzzle', undefined);
        requestPersistentStorage();
      }}
      next={{ label: t.puzzles.next, icon: 'next', run: moveOn }}
      onAgain={isDaily ? close : undefined}
    >
      {isDaily && isDailySolved(day) && (
        <ShareButton text={describeDaily(day)} label={`${t.daily.streak(dailyStreak(day))} · ${t.result.share}`} />
      )}
      {!isDaily && (
        <Stats
          stats={[
            [t.puzzles.streak, String(streak)],
            [t.puzzles.bestStreak, String(bestStreak)],
            [t.puzzles.count, String(solved.length)],
          ]}
        />
      )}
      {/* Midnight leaves the board alone. The link then leads to the new day's puzzle. */}
      <Modes current={isDaily && day === today() ? 'daily' : undefined} onDaily={() => isDaily && setRequest({})} />
    </ExerciseBoard>
  );
}
