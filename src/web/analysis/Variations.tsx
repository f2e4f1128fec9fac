import type { Branch } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import { words } from '../messages/language.ts';
import { forkAt, pathOf, type Study, studyAt } from './state.ts';

interface Props {
  study: Study;
  onChange(study: Study): void;
  onDelete(): void;
}

/** Several moves, or one that the line does not take. */
const isChoice = (next: readonly Branch[] = []) => next.length > 1 || next[0]?.isVariation;

/** The ways on from here; or, where the last move was one of several, those. */
export function Variations({ study, onChange, onDelete }: Props) {
  const t = words().analysis;
  const { record, line } = study;
  const path = pathOf(study);
  const from = isChoice(forkAt(record, path)?.next) ? path : path.slice(0, -1);
  const choices = forkAt(record, from)?.next ?? [];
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
            onClick={() => onChange(studyAt(record, [...from, point]))}
          >
            {from.length + 1}. {makePoint(point, record.start.size)}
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
