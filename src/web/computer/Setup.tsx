import { pointsAt } from '../../online/points.ts';
import { PAGES } from '../../protocol/pages.ts';
import { SIDES } from '../../rules/board.ts';
import { startingSide } from '../../rules/opening.ts';
import { isDefaultRules } from '../../rules/ruleset.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { queryOfRules } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import type { ComputerGame } from '../storage/formats.ts';
import { Icon } from '../ui/Icon.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { restart } from './state.ts';

/** The levels that are one tap away. The ladder has the others. */
const SHORTCUTS = ['easy', 'normal', 'expert', 'full'] as const;

/** The choices for a game that has not begun. */
export function Setup({ level, side, game }: Pick<ComputerGame, 'level' | 'side' | 'game'>) {
  const t = messages();
  return (
    <>
      <RadioGroup
        label={t.computer.level}
        value={level}
        options={SHORTCUTS.map((value) => ({
          value,
          label: t.levels[value],
          hint: pointsAt(value) > 0 && isDefaultRules(game) ? `+${pointsAt(value)}` : t.computer.noPoints,
        }))}
        onChoose={(chosen) => restart({ level: chosen })}
      />
      <div class="beside">
        <RadioGroup
          label={t.computer.side}
          value={startingSide(side, game)}
          options={SIDES.map((value) =>
            game.opening === 'swap2'
              ? { value, label: t.swap2.roles[value], hint: t.swap2.roleHints[value] }
              : {
                  value,
                  label: (
                    <>
                      <Mark side={value} />
                      <span class="side-name">{sideName(value)}</span>
                    </>
                  ),
                  hint: value === 'x' ? t.computer.movesFirst : t.computer.movesSecond,
                },
          )}
          onChoose={(chosen) => restart({ side: chosen })}
        />
        <a class="button" href={isDefaultRules(game) ? PAGES.ladder : `${PAGES.ladder}?${queryOfRules(game)}`}>
          <Icon name="ladder" />
          {t.ladder.title}
        </a>
      </div>
    </>
  );
}
