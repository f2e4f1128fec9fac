import { useState } from 'preact/hooks';
import type { Point } from '../../rules/board.ts';
import { viewAfter } from '../board/view.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Actions } from '../play/Actions.tsx';
import { StudyBoard } from '../study/StudyBoard.tsx';
import { labelMarkers } from './Annotations.tsx';
import { annotate } from './edits.ts';
import { type Analysis, nodeAt, pathOf } from './state.ts';

const MAX_COMMENT = 10_000;
const MAX_LABEL = 40;

/** The editor of one position's comment and labels. `onLeave` gets undefined if the player cancels, or changes nothing. */
export function Notes({ analysis, onLeave }: { analysis: Analysis; onLeave(analysis: Analysis | undefined): void }) {
  const t = analysisMessages();
  const path = pathOf(analysis);
  const { comment: oldComment = '', labels: oldLabels = new Map<Point, string>() } = nodeAt(analysis.tree, path) ?? {};
  const [comment, setComment] = useState(oldComment);
  const [labels, setLabels] = useState(oldLabels);
  const [typed, setTyped] = useState('');
  const letter = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].find((free) => ![...labels.values()].includes(free)) ?? '?';
  const toggle = (point: Point) => {
    const next = new Map(labels);
    if (!next.delete(point)) next.set(point, typed.trim() || letter);
    setLabels(next);
  };
  const edited = annotate(analysis, { comment: comment.trim(), labels });
  const isChanged = comment !== oldComment || String([...labels]) !== String([...oldLabels]);
  return (
    <StudyBoard
      view={{ ...viewAfter(analysis.tree.start, path), markers: labelMarkers(edited) }}
      turn={undefined}
      onChoose={toggle}
      headline={t.study.notes}
      detail={t.study.labelHint}
    >
      <Actions
        commands={[
          { label: t.settings.done, icon: 'check', primary: true, run: () => onLeave(isChanged ? edited : undefined) },
          { label: t.play.cancel, icon: 'close', run: () => onLeave(undefined) },
        ]}
      />
      <label class="form-field">
        {t.study.comment}
        <textarea
          rows={2}
          maxLength={Math.max(MAX_COMMENT, oldComment.length)}
          value={comment}
          onInput={({ currentTarget }) => setComment(currentTarget.value)}
        />
      </label>
      <label class="form-field">
        {t.study.label}
        <input
          type="text"
          maxLength={MAX_LABEL}
          placeholder={letter}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
    </StudyBoard>
  );
}
