import './history.css';
import type { Win } from '../../rules/points.ts';
import { words } from '../messages/language.ts';
import { standing } from './archive.ts';

export function describeWin(win: Win | null): string {
  const t = words();
  return win ? t.history.result(t.levels[win.level], t.moves(win.moves)) : t.history.noWin;
}

export function Standing() {
  const t = words();
  const { points, best } = standing.value;
  return (
    <dl class="standing">
      <div>
        <dt>{t.history.ranking}</dt>
        <dd>{t.points(points)}</dd>
      </div>
      <div>
        <dt>{t.history.best}</dt>
        <dd>{describeWin(best)}</dd>
      </div>
    </dl>
  );
}
