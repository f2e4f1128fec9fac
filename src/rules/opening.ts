// Who must act, and with what. Under Swap2 the opener places three marks, and the other player chooses a side, or places
// two more and leaves the choice to the opener.
//
// A player is always named by the side that they have now. The opener has X until a choice gives it to the other.

import { opponent, type Point, type Side, sideAt } from './board.ts';
import type { Opening } from './ruleset.ts';

export const CHOICES = ['x', 'o', 'two-more'] as const;
export type Choice = (typeof CHOICES)[number];

/** What has been played. A step is a move or a choice. */
export interface Steps {
  readonly opening: Opening;
  readonly moves: readonly Point[];
  /** Those of Swap2, in order. */
  readonly choices: readonly Choice[];
}

export type Stage = 'three-marks' | 'first-choice' | 'two-marks' | 'last-choice' | 'play';

/** The steps at which the choices fall, counted from 0. */
const CHOICE_STEPS = [3, 6];

export function stageOf({ opening, moves, choices }: Steps): Stage {
  if (opening === 'free') return 'play';
  if (choices.length === 0) return moves.length < 3 ? 'three-marks' : 'first-choice';
  if (choices[choices.length - 1] !== 'two-more') return 'play';
  return moves.length < 5 ? 'two-marks' : 'last-choice';
}

/** Empty unless a choice is due. */
export function choicesOffered(steps: Steps): readonly Choice[] {
  const stage = stageOf(steps);
  return stage === 'first-choice' ? CHOICES : stage === 'last-choice' ? ['x', 'o'] : [];
}

export const openerSide = ({ choices }: Pick<Steps, 'choices'>): Side =>
  choices[0] === 'x' || choices[1] === 'o' ? 'o' : 'x';

/** The side that the player who had `side` in `before` has in `after`. */
export const sideAfter = (side: Side, before: Pick<Steps, 'choices'>, after: Pick<Steps, 'choices'>): Side =>
  openerSide(before) === openerSide(after) ? side : opponent(side);

/** The side that the player who has `side` began with: X for the opener. */
export const startingSide = (side: Side, steps: Pick<Steps, 'choices'>): Side =>
  sideAfter(side, steps, { choices: [] });

export const stepCount = ({ moves, choices }: Steps): number => moves.length + choices.length;

const choicesBefore = ({ choices }: Steps, step: number): number =>
  CHOICE_STEPS.slice(0, choices.length).filter((at) => at < step).length;

/** Who took this step, or is to take it. */
export function actorAt(steps: Steps, step: number): Side {
  if (steps.opening === 'free') return sideAt(step);
  const lastOpeningStep = steps.choices[0] === 'two-more' ? 6 : 3;
  if (step > lastOpeningStep) return sideAt(step - steps.choices.length);
  return step < 3 || step === 6 ? openerSide(steps) : opponent(openerSide(steps));
}

export const sideToAct = (steps: Steps): Side => actorAt(steps, stepCount(steps));

/** The last step that `side` has taken, or -1. */
export function lastStepOf(steps: Steps, side: Side): number {
  let step = stepCount(steps) - 1;
  while (step >= 0 && actorAt(steps, step) !== side) step--;
  return step;
}

/** How many marks were placed before the sides were chosen. */
export const openingPlies = ({ choices }: Pick<Steps, 'choices'>): number =>
  choices.length === 0 ? 0 : choices[0] === 'two-more' ? 5 : 3;

/** Who placed the mark of this ply, whatever its side. */
export const placerOf = (steps: Steps, ply: number): Side =>
  actorAt(steps, ply + (ply < 3 ? 0 : ply < 5 ? Math.min(1, steps.choices.length) : steps.choices.length));

/** The moves and choices of the first `count` steps. */
export function firstSteps(steps: Steps, count: number): Pick<Steps, 'moves' | 'choices'> {
  const made = choicesBefore(steps, count);
  return { moves: steps.moves.slice(0, count - made), choices: steps.choices.slice(0, made) };
}

/** Whether a game could have these choices, with so many moves. */
export function areChoicesLegal({ opening, moves: { length }, choices }: Steps): boolean {
  const [first, last] = choices;
  if (!first) return opening === 'free' || length <= 3;
  if (opening === 'free' || length < 3 || choices.length > 2) return false;
  if (first !== 'two-more') return !last;
  return last ? last !== 'two-more' && length >= 5 : length <= 5;
}
