// The choice of rules for an online game.

import { useLocation } from 'preact-iso';
import {
  DEFAULT_RULES,
  isDefaultRules,
  isTournamentRules,
  type Ruleset,
  TOURNAMENT_RULES,
} from '../../rules/ruleset.ts';
import { rulesIn } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import { RULES_GUIDE, RulesPicker } from '../play/RulesPicker.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { Toggle } from '../ui/Toggle.tsx';

/** The lobby's one switch. */
export function useTournamentSwitch() {
  const t = messages().rules;
  const [isOn, setOn] = useHistoryState('tournamentRules', false);
  const picker = (
    <div class="card">
      <Toggle label={t.tournament} hint={t.tournamentHint} isOn={isOn} onChange={setOn} />
      {isOn && (
        <a class="link rules-guide" href={RULES_GUIDE}>
          {t.guide}
        </a>
      )}
    </div>
  );
  return { rules: isOn ? TOURNAMENT_RULES : DEFAULT_RULES, picker };
}

/** Any mixture, folded away until it is looked for. */
export function useRules() {
  const t = messages().rules;
  const [rules, setRules] = useHistoryState<Ruleset>('rules', rulesIn(useLocation().query));
  const picker = (
    <details class="card rules">
      <summary>
        {t.title}{' '}
        <small>
          {[t.names[rules.rule], rules.opening === 'swap2' && t.openings.swap2].filter(Boolean).join(' · ')}
        </small>
      </summary>
      <div class="stack">
        <RulesPicker rules={rules} onChoose={setRules} />
      </div>
    </details>
  );
  return { rules, picker, canBeRated: isDefaultRules(rules) || isTournamentRules(rules) };
}
