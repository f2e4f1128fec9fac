// Reads and rewrites the levels' skills in the engine's source.

import type { Level } from '../../src/engine/levels.ts';

export const SKILLS_FILE = 'src/engine/core/skills.ts';

/** By the name of the engine's global, such as `kabritSkill`. */
export type Skills = Readonly<Record<string, number>>;

/** The levels whose skill `core/levels.ts` fixes. The others are fitted between them. */
export const FIXED_SKILLS: Partial<Record<Level, number>> = { easy: 100, normal: 200, expert: 300, full: 400 };

const LINE = /^export let (\w+) = (\d+);$/gm;

export const parseSkills = (source: string): Skills =>
  Object.fromEntries([...source.matchAll(LINE)].map(([, name, value]) => [name, Number(value)]));

export const withSkills = (source: string, skills: Skills): string =>
  source.replace(LINE, (_line, name: string) => `export let ${name} = ${skills[name]};`);

export const skillOf = (skills: Skills, level: Level): number => FIXED_SKILLS[level] ?? skills[`${level}Skill`] ?? 0;
