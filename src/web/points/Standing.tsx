import type { Win } from '../../online/points.ts';
import { words } from '../messages/language.ts';
import { Figures } from '../ui/Stats.tsx';
import { standing } from './points.ts';

export function describeWin(win: Win | null): string {
  const t = words();
  return win ? t.history.result(t.levels[win.level], t.turns(win.moves)) : t.history.noWin;
}

/** What the present player has earned. */
export function Standing() {
  const t = words();
  const { points, best } = standing.value;
  return (
    <Figures
      figures={[
        [t.history.ranking, t.points(points)],
        [t.history.best, describeWin(best)],
      ]}
    />
  );
}
