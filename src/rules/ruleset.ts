/** Under `freestyle` five or more in a line wins. Under `exact` a line of six or more wins nothing, and play goes on. */
export const RULES = ['freestyle', 'exact'] as const;
export type Rule = (typeof RULES)[number];

export const OPENINGS = ['free', 'swap2'] as const;
export type Opening = (typeof OPENINGS)[number];

export interface Ruleset {
  readonly rule: Rule;
  readonly opening: Opening;
}

export const DEFAULT_RULES: Ruleset = { rule: 'freestyle', opening: 'free' };
export const TOURNAMENT_RULES: Ruleset = { rule: 'exact', opening: 'swap2' };

/** What is left out is the default. */
export interface AskedRules {
  readonly rule?: Rule | undefined;
  readonly opening?: Opening | undefined;
}

export const rulesetOf = ({ rule = 'freestyle', opening = 'free' }: AskedRules): Ruleset => ({ rule, opening });

export const isDefaultRules = ({ rule, opening }: Ruleset): boolean => rule === 'freestyle' && opening === 'free';

export const isTournamentRules = ({ rule, opening }: Ruleset): boolean => rule === 'exact' && opening === 'swap2';

/** Whether an unbroken line of this length wins. */
export const isWinningLength = (length: number, rule: Rule): boolean => (rule === 'exact' ? length === 5 : length >= 5);
