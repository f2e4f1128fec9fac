import './board.css';
import { Grid } from './Grid.tsx';
import { rows } from './Row.tsx';
import type { BoardView } from './view.ts';

/** A board that takes no input. Without a `label` it is decoration. */
export function Diagram({
  label,
  coordinates = false,
  ...view
}: BoardView & { label?: string; coordinates?: boolean }) {
  return (
    <div
      class={coordinates ? 'board diagram labelled' : 'board diagram'}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <div class="field">
        <Grid size={view.size} coordinates={coordinates} />
        <div class="crossings">{rows(view)}</div>
      </div>
    </div>
  );
}
