import './history.css';
import type { Win } from '../../online/points.ts';
import { words } from '../messages/language.ts';
import { standing } from './points.ts';

export function describeWin(win: Win | null): string {
  const t = words();
  return win ? t.history.result(t.levels[win.level], t.turns(win.moves)) : t.history.noWin;
}

/** A row of figures, each under its label. */
export function Figures({ figures }: { figures: readonly (readonly [string, string])[] }) {
  return (
    <dl class="standing">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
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
