import { mainLine } from '../../notation/game-tree.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Icon, type IconName } from '../ui/Icon.tsx';
import { deleteLastMove, promote } from './edits.ts';
import { type Analysis, pathOf } from './state.ts';

interface Props {
  analysis: Analysis;
  onEdit(analysis: Analysis): void;
  onUndo: (() => void) | undefined;
  onAnnotate(): void;
}

/** What can be done to the move on the board. */
export function EditBar({ analysis, onEdit, onUndo, onAnnotate }: Props) {
  const t = analysisMessages().study;
  const path = pathOf(analysis);
  const main = mainLine(analysis.tree.next);
  const isMain = path.every((point, ply) => point === main[ply]);
  const tool = (text: string, icon: IconName, run: (() => void) | false | undefined, label?: string) => (
    <button type="button" aria-label={label} aria-disabled={!run} onClick={() => (run ? run() : undefined)}>
      <Icon name={icon} />
      {text}
    </button>
  );
  return (
    <div class="edit-bar">
      {tool(t.promote, 'up', !isMain && (() => onEdit(promote(analysis))))}
      {tool(
        t.delete,
        'close',
        path.length > 0 && (() => onEdit(deleteLastMove(analysis))),
        path.length > 0 ? t.deleteFrom(path.length) : undefined,
      )}
      {tool(t.undo, 'undo', onUndo)}
      {tool(t.notes, 'talk', onAnnotate)}
    </div>
  );
}
