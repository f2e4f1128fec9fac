import { pointsAt } from '../../online/points.ts';
import { PAGES } from '../../protocol/pages.ts';
import { SIDES } from '../../rules/board.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import type { ComputerGame } from '../storage/formats.ts';
import { Icon } from '../ui/Icon.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { restart } from './state.ts';

/** The levels that are one tap away. The ladder has the others. */
const SHORTCUTS = ['easy', 'normal', 'expert', 'full'] as const;

/** The choices for a game that has not begun. */
export function Setup({ level, side }: Pick<ComputerGame, 'level' | 'side'>) {
  const t = messages();
  return (
    <>
      <RadioGroup
        label={t.computer.level}
        value={level}
        options={SHORTCUTS.map((value) => ({
          value,
          label: t.levels[value],
          hint: pointsAt(value) > 0 ? `+${pointsAt(value)}` : t.computer.noPoints,
        }))}
        onChoose={(chosen) => restart(chosen, side)}
      />
      <div class="beside">
        <RadioGroup
          label={t.computer.side}
          value={side}
          options={SIDES.map((value) => ({
            value,
            label: (
              <>
                <Mark side={value} />
                <span class="side-name">{sideName(value)}</span>
              </>
            ),
            hint: value === 'x' ? t.computer.movesFirst : t.computer.movesSecond,
          }))}
          onChoose={(chosen) => restart(level, chosen)}
        />
        <a class="button" href={PAGES.ladder}>
          <Icon name="ladder" />
          {t.ladder.title}
        </a>
      </div>
    </>
  );
}
