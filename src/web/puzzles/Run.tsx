// As many puzzles as the player can solve in three minutes. Each solve makes the next one harder.

import { useEffect, useState } from 'preact/hooks';
import type { Puzzle } from '../../notation/puzzle.ts';
import { messages } from '../messages/language.ts';
import { useNow } from '../play/now.ts';
import { playSound } from '../play/sound.ts';
import { formatTime } from '../play/time.ts';
import { record, versionOf } from '../progress/progress.ts';
import { useHistoryState } from '../ui/history-state.ts';
import { useRerender } from '../ui/rerender.ts';
import { Stats } from '../ui/Stats.tsx';
import type { Result } from './attempt.ts';
import { ExerciseBoard } from './ExerciseBoard.tsx';
import { Modes } from './Modes.tsx';
import { INITIAL_PROGRESS, nextPuzzle } from './progress.ts';

const RUN_MS = 180_000;
const FIRST_DIFFICULTY = 80;
const DIFFICULTY_STEP = 20;
/** How long a result stays on the board. A wrong move costs the difference. */
const PAUSE_MS = { solved: 600, failed: 2000 };
const BEST = 'best.run';

/** Kept in the browser's history, so that a reload neither ends a run nor stops its clock. */
interface RunState {
  readonly endsAt: number;
  readonly score: number;
  readonly bestBefore: number;
  /** The puzzles given so far. The last is the one to solve. */
  readonly ids: readonly string[];
}

function withNextPuzzle(run: RunState, puzzles: readonly Puzzle[]): RunState {
  const level = FIRST_DIFFICULTY + DIFFICULTY_STEP * run.score;
  const next = nextPuzzle(puzzles, { ...INITIAL_PROGRESS, level, solved: [...run.ids] }, Math.random());
  return { ...run, ids: [...run.ids, next?.id ?? ''] };
}

function RunStats({ endsAt, score }: RunState) {
  const t = messages();
  const left = Math.max(0, endsAt - useNow(100));
  return (
    <Stats
      stats={[
        [t.run.time, formatTime(left)],
        [t.puzzles.count, String(score)],
        [t.puzzles.bestStreak, String(versionOf(BEST))],
      ]}
    />
  );
}

export function Run({ puzzles }: { puzzles: readonly Puzzle[] }) {
  const t = messages().run;
  const [run, setRun] = useHistoryState<RunState | undefined>('run', undefined);
  const [finished, setFinished] = useState<{ id: string; pauseMs: number } | undefined>(undefined);
  const rerender = useRerender();
  const isOn = run !== undefined && Date.now() < run.endsAt;
  useEffect(() => {
    const end = () => {
      playSound(run && run.score > run.bestBefore ? 'win' : 'end');
      rerender();
    };
    const timer = isOn ? setTimeout(end, run.endsAt - Date.now() + 20) : undefined;
    return () => clearTimeout(timer);
  }, [run]);
  useEffect(() => {
    const timer = finished && setTimeout(() => setFinished(undefined), finished.pauseMs);
    return () => clearTimeout(timer);
  }, [finished]);

  const puzzle = isOn ? puzzles.find(({ id }) => id === (finished?.id ?? run.ids[run.ids.length - 1])) : undefined;
  if (!run || !puzzle) {
    const start = () =>
      setRun(withNextPuzzle({ endsAt: Date.now() + RUN_MS, score: 0, bestBefore: versionOf(BEST), ids: [] }, puzzles));
    const isRecord = run && run.score > run.bestBefore;
    return (
      <div class="stack intro">
        <h2>{t.title}</h2>
        <p class="muted">{t.about}</p>
        <p class={isRecord ? 'status ended won' : 'status ended'} role="status">
          <b>{run ? t.over(run.score) : t.ready}</b> <small>{isRecord ? t.record : t.best(versionOf(BEST))}</small>
        </p>
        <button type="button" class="button primary" onClick={start}>
          {run ? messages().puzzles.again : t.start}
        </button>
        <Modes current="run" />
      </div>
    );
  }
  const onResult = (result: Result) => {
    if (finished || (result !== 'solved' && result !== 'failed') || Date.now() >= run.endsAt) return;
    const score = run.score + Number(result === 'solved');
    if (score > 0) record(BEST, score);
    setFinished({ id: puzzle.id, pauseMs: PAUSE_MS[result] });
    setRun(withNextPuzzle({ ...run, score }, puzzles));
  };
  const skip = () => void (finished || onResult('failed'));
  return (
    <ExerciseBoard
      key={puzzle.id}
      exercise={puzzle}
      isTimed
      onResult={onResult}
      next={{ label: t.skip, icon: 'next', run: skip }}
    >
      <RunStats {...run} />
    </ExerciseBoard>
  );
}
