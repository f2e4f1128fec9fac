import { useRef } from 'preact/hooks';
import { type Puzzle, parsePuzzle } from '../../notation/puzzle.ts';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { markSolved, ownPuzzles, postpone } from '../mistakes/own-puzzles.ts';
import { useRerender } from '../ui/rerender.ts';
import { ExerciseBoard } from './ExerciseBoard.tsx';
import { Modes } from './Modes.tsx';

/** The puzzles from the player's own games that are due. */
export function OwnPuzzles() {
  const t = messages();
  const { due, later } = ownPuzzles();
  // A puzzle stays on the board when it is no longer due, until the player moves on.
  const current = useRef<Puzzle | undefined>(undefined);
  const rerender = useRerender();
  current.current ??= due[0] === undefined ? undefined : parsePuzzle(due[0]);
  const puzzle = current.current;
  if (!puzzle) {
    return (
      <div class="stack intro">
        <h2>{t.own.title}</h2>
        <p role="status">{later > 0 ? t.own.later(later) : t.own.none}</p>
        <p class="muted">{t.own.about}</p>
        <a class="button primary" href={PAGES.computer}>
          {t.home.computer}
        </a>
        <Modes current="own" />
      </div>
    );
  }
  const moveOn = () => {
    postpone(puzzle);
    current.current = undefined;
    rerender();
  };
  return (
    <ExerciseBoard
      defenceTask={messages().own.defend}
      key={puzzle.id}
      exercise={puzzle}
      onResult={(result) => (result === 'solved' ? markSolved(puzzle) : result === 'shown' && postpone(puzzle))}
      next={{ label: t.puzzles.next, icon: 'next', run: moveOn }}
    >
      <p class="muted">{puzzle.moves > 0 ? t.own.missedWin : t.own.leftThreat}</p>
      <Modes current="own" />
    </ExerciseBoard>
  );
}
