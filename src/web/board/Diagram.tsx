import './board.css';
import { Backdrop } from './Grid.tsx';
import { rows } from './Row.tsx';
import type { Picture } from './view.ts';

/** A board as a picture. Without a `label` it is decoration. */
export function Diagram({
  label,
  coordinates = false,
  ...picture
}: Picture & { label?: string; coordinates?: boolean }) {
  return (
    <div class="board diagram" role="img" aria-label={label} aria-hidden={!label}>
      <div class="field">
        <Backdrop size={picture.size} coordinates={coordinates} />
        <div class="crossings">{rows(picture)}</div>
      </div>
    </div>
  );
}
