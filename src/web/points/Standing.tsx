import type { Win } from '../../online/points.ts';
import { messages } from '../messages/language.ts';
import { titleOf } from '../messages/levels.ts';
import { Stats } from '../ui/Stats.tsx';
import { standing } from './points.ts';

export function describeWin(win: Win | null): string {
  const t = messages();
  return win ? t.history.result(titleOf(win.level) ?? '', t.turns(win.moves)) : t.history.noWin;
}

/** What the current player has earned. */
export function Standing() {
  const t = messages();
  const { points, best } = standing.value;
  return (
    <Stats
      stats={[
        [t.history.ranking, t.points(points)],
        [t.history.best, describeWin(best)],
      ]}
    />
  );
}
