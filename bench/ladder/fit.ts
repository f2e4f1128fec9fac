// Fits the skills of the levels between two fixed ones, so that each step up is worth the same Elo.

import type { Level } from '../../src/engine/levels.ts';
import { sum } from '../../tools/statistics.ts';
import { FIXED_SKILLS, type Skills, skillOf } from './skills.ts';

/** The step below Easy has no fixed level under it, so it is given this worth. */
const LOWEST_STEP_ELO = 170;
/** A step that is this near to its aim is left alone. */
const TOLERANCE_ELO = 25;
const MAX_ROUNDS = 5;

/** The Elo by which `upper` is ahead of `lower`. */
type Measure = (upper: Level, lower: Level, skills: Skills) => Promise<number>;

/** The runs of levels from one fixed level to the next, both included. The first may begin with a level that is not fixed. */
export function sectionsOf(levels: readonly Level[]): Level[][] {
  const ends = levels.flatMap((level, index) => (index === 0 || level in FIXED_SKILLS ? index : []));
  return ends.slice(1).map((end, index) => levels.slice(ends[index], end + 1));
}

/** The skill at which `elo` is reached, by linear interpolation between the skills that were measured. */
function skillAt(elo: number, skills: readonly number[], steps: readonly number[]): number {
  let [index, left] = [0, elo];
  while (index < steps.length - 1 && left > (steps[index] ?? 0)) left -= steps[index++] ?? 0;
  const [low = 0, high = 0] = skills.slice(index);
  return Math.max(0, Math.round(low + ((high - low) * left) / (steps[index] ?? 1)));
}

export async function fitSection(section: readonly Level[], start: Skills, measure: Measure): Promise<Skills> {
  let skills = start;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const steps: number[] = [];
    for (const [index, upper] of section.slice(1).entries()) {
      // A one-sided match gives no finite figure, and a lost one no slope.
      steps.push(Math.min(800, Math.max(10, await measure(upper, section[index] as Level, skills))));
    }
    const aim = (section[0] as Level) in FIXED_SKILLS ? sum(steps) / steps.length : LOWEST_STEP_ELO;
    if (steps.every((step) => Math.abs(step - aim) <= TOLERANCE_ELO)) break;
    const measured = section.map((level) => skillOf(skills, level));
    const moved = section.flatMap((level, index) =>
      level in FIXED_SKILLS
        ? []
        : [[`${level}Skill`, skillAt(sum(steps) - (steps.length - index) * aim, measured, steps)]],
    );
    skills = { ...skills, ...Object.fromEntries(moved) };
  }
  return skills;
}
