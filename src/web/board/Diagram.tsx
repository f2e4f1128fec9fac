import './board.css';
import { Backdrop } from './Backdrop.tsx';
import type { Picture } from './picture.ts';
import { rows } from './Row.tsx';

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
