// What to do next: an opponent, the daily puzzle, and puzzles from the player's own games.

import { PAGES } from '../../protocol/pages.ts';
import { CHARACTERS } from '../ladder/characters.ts';
import { Face } from '../ladder/Face.tsx';
import { nextOpponent, pathToPlay } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import { ownPuzzles } from '../mistakes/own-puzzles.ts';
import { usePuzzleSearch } from '../mistakes/search.ts';
import { useNow } from '../play/now.ts';
import { dayOf } from '../progress/days.ts';
import { DAILY_PATH, dailyStreak, describeDaily, isDailySolved } from '../puzzles/daily.ts';
import { Icon } from '../ui/Icon.tsx';
import { ShareButton } from '../ui/ShareButton.tsx';

export function Today() {
  const t = messages();
  const day = dayOf(useNow(60_000));
  usePuzzleSearch();
  const level = nextOpponent();
  const [isSolved, streak] = [isDailySolved(day), dailyStreak(day)];
  const { length } = ownPuzzles().due;
  return (
    <div class="today">
      <a class="button" href={pathToPlay(level)}>
        <Face level={level} />
        <span>
          <small>{t.ladder.tryNext}</small> {CHARACTERS[level].name}
        </span>
      </a>
      <a class={isSolved ? 'button solved' : 'button'} href={DAILY_PATH}>
        <Icon name={isSolved ? 'check' : 'calendar'} />
        <span>
          {t.puzzles.daily} <small>{streak > 0 ? t.daily.streak(streak) : t.daily.invitation}</small>
        </span>
      </a>
      {length > 0 && (
        <a class="button" href={`${PAGES.puzzles}?own`}>
          <Icon name="again" />
          {t.own.title} ({length})
        </a>
      )}
      {isSolved && <ShareButton text={describeDaily(day)} label={t.daily.share} />}
    </div>
  );
}
