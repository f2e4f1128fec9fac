import type { Branch } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import { messages } from '../messages/language.ts';
import { type Analysis, analysisAt, nodeAt, pathOf } from './state.ts';

interface Props {
  analysis: Analysis;
  onChange(analysis: Analysis): void;
  onDelete(): void;
}

/** Several moves, or one that the line does not take. */
const isChoice = (next: readonly Branch[] = []) => next.length > 1 || next[0]?.isVariation;

/** The moves that branch from this position; or else, if the last move had alternatives, those. */
export function Variations({ analysis, onChange, onDelete }: Props) {
  const t = messages().analysis;
  const { tree, line } = analysis;
  const path = pathOf(analysis);
  const from = isChoice(nodeAt(tree, path)?.next) ? path : path.slice(0, -1);
  const choices = nodeAt(tree, from)?.next ?? [];
  if (!isChoice(choices) && path.length === 0) return null;
  return (
    <section class="variations" aria-label={t.variations}>
      {isChoice(choices) && <small>{t.variations}</small>}
      {isChoice(choices) &&
        choices.map(({ point }) => (
          <button
            key={point}
            type="button"
            class="button"
            aria-current={line[from.length] === point}
            onClick={() => onChange(analysisAt(tree, [...from, point]))}
          >
            {from.length + 1}. {makePoint(point, tree.start.size)}
          </button>
        ))}
      {path.length > 0 && (
        <button type="button" class="button delete" onClick={onDelete}>
          {t.deleteFrom(path.length)}
        </button>
      )}
    </section>
  );
}
