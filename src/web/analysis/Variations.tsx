import { makePoint } from '../../notation/pos.ts';
import { words } from '../messages/language.ts';
import { deleting, forkAt, pathOf, type Study, studyAt } from './study.ts';

/** The ways on from here; or, where the last move was one of several, those. */
export function Variations({ study, onChange }: { study: Study; onChange(study: Study): void }) {
  const t = words().analysis;
  const { record, line } = study;
  const path = pathOf(study);
  const here = forkAt(record, path);
  const from = (here?.next.length ?? 0) > 1 ? path : path.slice(0, -1);
  const choices = forkAt(record, from)?.next ?? [];
  return (
    <>
      {here?.comment && <p class="comment">{here.comment}</p>}
      {(choices.length > 1 || path.length > 0) && (
        <section class="variations" aria-label={t.variations}>
          {choices.length > 1 && <small>{t.variations}</small>}
          {choices.length > 1 &&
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
            <button type="button" class="button delete" onClick={() => onChange(deleting(study))}>
              {t.deleteFrom(path.length)}
            </button>
          )}
        </section>
      )}
    </>
  );
}
