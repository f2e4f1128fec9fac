import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkLoss, checkWin } from '../../../tools/solver/checker.ts';
import { strategyOf } from '../../../tools/solver/strategy.ts';
import { loadEngine } from '../../engine/installed.ts';
import { checkPuzzleMove } from '../../engine/puzzle-move.ts';
import { solve } from '../../engine/solver.ts';
import { LANGUAGES } from '../../protocol/languages.ts';
import { GUIDES, LESSONS } from '../../protocol/pages.ts';
import { isOver, passed, playOn, pointsOf } from '../../rules/position.ts';
import { madeBy, stretches, threatsOf } from '../../rules/threats.ts';
import { advance, begin } from '../puzzles/attempt.ts';
import { CLAIMS } from './claims.fixture.ts';
import { DIAGRAM_SIZE, DIAGRAMS } from './diagrams.ts';
import { exerciseOf, movesTo, pointsOn, startOf } from './lessons.ts';

const engine = await loadEngine();
const strategy = strategyOf(engine);
const sorted = (points) => [...points].sort((a, b) => a - b);
const winsByThreats = (position) =>
  engine.prove(position, { attacker: 'mover', byThreatsWithin: 21, tableMegabytes: 1 }).plies > 0;

test.each(Object.entries(DIAGRAMS))('the diagram %s is legal, and shows what it claims', (name, diagram) => {
  const start = startOf(diagram);
  expect(['start', ...diagram.steps.map(({ move }) => move)]).toEqual(
    expect.arrayContaining(Object.keys(CLAIMS[name])),
  );
  expect([0, 1]).toContain(pointsOf(start.marks, 'x').length - pointsOf(start.marks, 'o').length);
  for (const [index, drawn] of diagram.steps.entries()) {
    const step = { ...drawn, ...CLAIMS[name][drawn.move ?? 'start'] };
    const moves = movesTo(diagram, index);
    const position = playOn(start, moves);
    const { marks, turn } = position;
    const waiter = passed(position);
    expect(moves).toHaveLength(index);
    if (index > 0) {
      const before = playOn(start, moves.slice(0, -1));
      expect([isOver(before), before.marks[moves.at(-1)]]).toEqual([false, undefined]);
      expect(madeBy(before, moves.at(-1)), step.move).toBe(step.makes);
    }
    if (step.blocks) expect(sorted(threatsOf(position, waiter.turn)[0].blocks)).toEqual(sorted(pointsOn(step.blocks)));
    if (step.fives) {
      const fives = pointsOf(marks, undefined).filter(
        (point) => madeBy(index > 0 ? waiter : position, point) === 'five',
      );
      expect(fives).toEqual(sorted(pointsOn(step.fives)));
    }
    if (step.wins) expect((step.wins === turn ? checkWin : checkLoss)(position, strategy), `step ${index}`).toBe(true);
    if (step.stopped) expect(winsByThreats({ ...position, turn: step.stopped })).toBe(false);
    if (step.lines)
      expect(stretches(DIAGRAM_SIZE, 5).filter((five) => five.includes(moves.at(-1)))).toHaveLength(step.lines);
  }
});

test.each(GUIDES)('the position at the end of %s has the answers that it says', (guide) => {
  const { position, moves, answers } = exerciseOf(guide);
  if (moves === 0) {
    expect(checkLoss(position, strategy, answers)).toBe(true);
    for (const answer of answers) expect(winsByThreats(playOn(position, [answer]))).toBe(false);
  } else {
    expect(solve(engine, position, { maxNodes: 200_000 })).toHaveLength(2 * moves - 1);
    expect(checkWin(position, strategy, 2 * moves - 1)).toBe(true);
    const verdict = moves === 1 ? { kind: 'five' } : { kind: 'wins', moves: moves - 1 };
    expect(checkPuzzleMove(engine, position, answers[0], moves)).toMatchObject(verdict);
  }
});

describe('the points that a guide accepts', () => {
  /** The attempt after `point`, with the engine's answer, as the page has it. */
  function tried(exercise, attempt, point) {
    const moved = advance(exercise, attempt, { type: 'move', point });
    if (exercise.moves === 0) return moved;
    const verdict = checkPuzzleMove(engine, playOn(exercise.position, attempt.played), point, attempt.left);
    return advance(exercise, moved, { type: 'verdict', verdict });
  }
  const accepted = (exercise, attempt) =>
    pointsOf(playOn(exercise.position, attempt.played).marks, undefined).filter(
      (point) => tried(exercise, attempt, point).played.length > attempt.played.length,
    );

  test.each([
    ['rules', 1, 'five'],
    ['looking', 3, undefined],
    ['opening', 1, 'double-three'],
    ['open-three', 1, 'open-four'],
    ['fours', 1, 'open-four'],
    ['double-threats', 1, 'four-three'],
    ['forcing', 2, 'three'],
    ['attack-and-defend', 1, 'four-three'],
    ['which-end', 1, undefined],
  ])('in %s are its %i answers', (guide, count, made) => {
    const exercise = exerciseOf(guide);
    const points = accepted(exercise, begin(exercise));
    expect(points).toEqual(sorted(exercise.answers));
    expect(points).toHaveLength(count);
    if (made) for (const point of points) expect(madeBy(exercise.position, point)).toBe(made);
  });

  test('after the first move, are still only those that win fastest', () => {
    const exercise = exerciseOf('opening');
    const attempt = tried(exercise, begin(exercise), exercise.answers[0]);
    const position = playOn(exercise.position, attempt.played);
    expect(new Set(accepted(exercise, attempt).map((point) => madeBy(position, point)))).toEqual(
      new Set(['open-four']),
    );
  });
});

describe.each(LANGUAGES)('the text in %s', (language) => {
  const read = (wanted) => JSON.parse(readFileSync(`src/web/learn/text/${wanted}.json`, 'utf8'));
  const { pages } = read(language);
  const pointsNamed = (text) => [...new Set(text.match(/\b[a-i][1-9]\b/g))].sort();
  const outline = (value) =>
    typeof value === 'string'
      ? [value.trim() !== '', pointsNamed(value)]
      : Object.entries(value).map(([key, inner]) => [key, outline(inner)]);

  test('has all that the English has, and names the same points', () => {
    expect(Object.keys(pages)).toEqual(LESSONS);
    expect(outline(read(language))).toEqual(outline(read('en')));
  });

  test('captions every step of every diagram, and names only points that the diagram shows', () => {
    const captioned = LESSONS.flatMap((lesson) =>
      (pages[lesson].sections ?? []).flatMap(({ diagrams = {} }) => Object.entries(diagrams)),
    );
    expect(captioned.map(([name]) => name)).toEqual(Object.keys(DIAGRAMS));
    for (const [name, captions] of captioned) {
      expect(captions).toHaveLength(DIAGRAMS[name].steps.length);
      const shown = JSON.stringify(DIAGRAMS[name]).match(/[a-i][1-9]/g);
      expect(shown).toEqual(expect.arrayContaining(pointsNamed(captions.join(' '))));
    }
  });
});
