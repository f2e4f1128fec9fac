import './themes.css';
import type { Side } from '../../rules/board.ts';

/** A side's mark, as the theme draws it. */
export function Mark({ side }: { side: Side }) {
  return <span class={`mark ${side}`} />;
}
