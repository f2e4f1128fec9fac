// The shape of the guides' text. It is data and not code, so that no script grows with it.

import { pointsIn } from '../../notation/pos.ts';
import { type Exercise, positionOf } from '../../notation/puzzle.ts';
import type { Guide, Lesson, Reference } from '../../protocol/pages.ts';
import type { Point, Side } from '../../rules/board.ts';
import { DIAGRAM_SIZE, type Diagram, type DiagramName, EXERCISES } from './diagrams.ts';

interface Head {
  readonly title: string;
  readonly lead: string;
}

interface Section {
  readonly title: string;
  readonly text: readonly string[];
  /** For each diagram, a caption for each step. */
  readonly diagrams?: Partial<Record<DiagramName, readonly string[]>>;
}

export interface Lessons {
  readonly labels: Record<'next' | 'practise' | 'try' | 'back' | 'forward' | 'fairPlay' | 'play' | 'answer', string>;
  readonly pages: Record<Lesson, Head> &
    Record<Guide, { readonly sections: readonly Section[]; readonly task: string }> &
    Record<Reference, { readonly sections: readonly Section[] }>;
}

/** The text calls the sides `{X}` and `{O}`, since their names follow the theme. */
export const parseLessons = (json: string, names: Record<Side, string>): Lessons =>
  JSON.parse(json.replace(/\{X\}/g, names.x).replace(/\{O\}/g, names.o));

export const startOf = ({ x, o, rule = 'freestyle' }: Pick<Diagram, 'x' | 'o' | 'rule'>) => ({
  ...positionOf(x, o, DIAGRAM_SIZE),
  rule,
});

export const pointsOn = (text = ''): Point[] => pointsIn(text, DIAGRAM_SIZE);

export const movesTo = ({ steps }: Diagram, step: number): Point[] =>
  steps.slice(0, step + 1).flatMap(({ move }) => pointsOn(move));

export function exerciseOf(guide: Guide): Exercise {
  const exercise = EXERCISES[guide];
  return { position: startOf(exercise), moves: exercise.moves, answers: pointsOn(exercise.answers), isStrict: true };
}
