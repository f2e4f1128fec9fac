import { pathOfLesson } from '../../protocol/pages.ts';
import { OPENINGS, RULES, type Ruleset } from '../../rules/ruleset.ts';
import { messages } from '../messages/language.ts';
import { Icon } from '../ui/Icon.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import type { Assist } from './assist.ts';

export const RULES_GUIDE = pathOfLesson('tournament-rules');

interface Props {
  rules: Ruleset;
  onChoose(rules: Ruleset): void;
}

export function RulePicker({ rule, onChoose }: Pick<Ruleset, 'rule'> & { onChoose(rule: Ruleset['rule']): void }) {
  const t = messages().rules;
  const options = RULES.map((value) => ({ value, label: t.names[value] }));
  return <RadioGroup label={t.wins} value={rule} options={options} onChoose={onChoose} />;
}

export function RulesPicker({ rules: { rule, opening }, onChoose }: Props) {
  const t = messages();
  return (
    <>
      <RulePicker rule={rule} onChoose={(chosen) => onChoose({ rule: chosen, opening })} />
      <div class="beside">
        <RadioGroup
          label={t.rules.opening}
          value={opening}
          options={OPENINGS.map((value) => ({ value, label: t.rules.openings[value] }))}
          onChoose={(chosen) => onChoose({ rule, opening: chosen })}
        />
        <a class="button" href={RULES_GUIDE}>
          <Icon name="book" />
          {t.rules.help}
        </a>
      </div>
    </>
  );
}

/** The button beside the status line that shows the rules in place of the other choices for a new game. */
export const rulesToggle = (pressed: boolean, run: () => void): Assist['commands'][number] => ({
  label: messages().rules.title,
  icon: 'cup',
  pressed,
  run,
});
