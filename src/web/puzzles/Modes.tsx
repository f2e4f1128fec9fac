import { useLocation } from 'preact-iso';
import { THEMES } from '../../notation/puzzle.ts';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { ownPuzzles } from '../mistakes/own-puzzles.ts';
import { today } from '../progress/days.ts';
import { Icon } from '../ui/Icon.tsx';
import { DAILY_PATH, isDailySolved } from './daily.ts';

interface Props {
  current?: 'daily' | 'own' | 'run' | undefined;
  /** Called when the link to the daily puzzle is followed. */
  onDaily?: () => void;
}

/** The ways to be given puzzles. */
export function Modes({ current, onDaily }: Props) {
  const t = messages();
  const { query, route } = useLocation();
  const { length } = ownPuzzles().due;
  return (
    <div class="modes">
      <select
        aria-label={t.puzzles.theme}
        value={current ? 'none' : (THEMES.find((known) => known === query.theme) ?? '')}
        onChange={({ currentTarget: { value } }) => route(value ? `${PAGES.puzzles}?theme=${value}` : PAGES.puzzles)}
      >
        {current && (
          <option value="none" disabled>
            {t.puzzles.theme}
          </option>
        )}
        <option value="">{t.puzzles.allThemes}</option>
        {THEMES.map((known) => (
          <option key={known} value={known}>
            {t.puzzles.themes[known]}
          </option>
        ))}
      </select>
      <a class="button" href={DAILY_PATH} aria-current={current === 'daily' && 'page'} onClick={onDaily}>
        {isDailySolved(today()) && <Icon name="check" />}
        {t.puzzles.daily}
      </a>
      <a class="button" href={`${PAGES.puzzles}?run`} aria-current={current === 'run' && 'page'}>
        {t.run.title}
      </a>
      <a class="button" href={`${PAGES.puzzles}?own`} aria-current={current === 'own' && 'page'}>
        {t.own.title} {length > 0 && `(${length})`}
      </a>
    </div>
  );
}
