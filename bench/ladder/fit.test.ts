import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LEVELS } from '../../src/engine/levels.ts';
import { fitSection, sectionsOf } from './fit.ts';
import { parseSkills, SKILLS_FILE, skillOf, withSkills } from './skills.ts';

const source = readFileSync(SKILLS_FILE, 'utf8');
const skills = parseSkills(source);

test('every level has a skill, above that of the level below', () => {
  const all = LEVELS.map((level) => skillOf(skills, level));
  expect(all[0]).toBeGreaterThan(0);
  expect(all).toEqual([...new Set(all)].sort((a, b) => a - b));
});

test('skills are written back as they are read', () => {
  expect(parseSkills(withSkills(source, { ...skills, kokSkill: 7 }))).toEqual({ ...skills, kokSkill: 7 });
});

test('the fit makes even steps of a strength that grows unevenly with skill', async () => {
  const eloOf = (level, tried) => skillOf(tried, level) ** 3 / 15_000 + 3 * skillOf(tried, level);
  const measure = async (upper, lower, tried) => eloOf(upper, tried) - eloOf(lower, tried);
  const sections = sectionsOf(LEVELS);
  expect(sections.map((section) => section.at(-1))).toEqual(['easy', 'normal', 'expert', 'full']);
  for (const section of sections) {
    const bunched = Object.fromEntries(
      section.map((level, index) => [`${level}Skill`, skillOf(skills, section[0]) + index]),
    );
    const fitted = await fitSection(section, bunched, measure);
    const steps = await Promise.all(section.slice(1).map((upper, index) => measure(upper, section[index], fitted)));
    const aim = steps.length === 1 ? 170 : steps.reduce((a, b) => a + b) / steps.length;
    for (const step of steps) expect(Math.abs(step - aim)).toBeLessThanOrEqual(25);
  }
});
