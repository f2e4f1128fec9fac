// A board that draws what it is given and reports what is chosen. It knows no rules.

import './board.css';
import { useRef, useState } from 'preact/hooks';
import type { Point, Side } from '../../rules/board.ts';
import { messages } from '../messages/language.ts';
import { Grid } from './Grid.tsx';
import { cursorAfter } from './keys.ts';
import { rows } from './Row.tsx';
import { sideName } from './theme.ts';
import type { BoardView } from './view.ts';

interface Props extends BoardView {
  coordinates: boolean;
  /** Whose mark a choice would place now. */
  turn: Side | undefined;
  /** Where that mark is shown faintly, waiting for a second tap. */
  preview: Point | undefined;
  onChoose(point: Point, byTouch: boolean): void;
}

function pointOf(event: Event): Point | undefined {
  const point = (event.target as Element).closest('[data-point]')?.getAttribute('data-point');
  return point ? Number(point) : undefined;
}

export function Board({ coordinates, turn, preview, onChoose, ...view }: Props) {
  const [cursor, setCursor] = useState(Math.floor(view.size ** 2 / 2));
  // Older browsers give a click event no `pointerType`.
  const byTouch = useRef(false);

  const onPointerDown = (event: PointerEvent) => {
    byTouch.current = event.pointerType === 'touch' || event.pointerType === 'pen';
  };
  const onClick = (event: MouseEvent) => {
    const point = pointOf(event);
    if (point !== undefined) onChoose(point, byTouch.current);
    byTouch.current = false;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const point = pointOf(event);
    if (point === undefined || event.altKey || event.metaKey) return;
    const target = cursorAfter(event.key, event.ctrlKey, point, view.size);
    if (target !== undefined) {
      (event.currentTarget as Element).querySelector<HTMLElement>(`[data-point="${target}"]`)?.focus();
    } else if (event.key === 'Enter' || event.key === ' ') {
      if (!event.repeat) onChoose(point, false);
    } else return;
    event.preventDefault();
  };

  return (
    <div class={coordinates ? 'board labelled' : 'board'}>
      <div class="field">
        <Grid size={view.size} coordinates={coordinates} />
        {/* biome-ignore lint/a11y/useSemanticElements: a table cannot keep its cells square in every browser */}
        <div
          class="crossings"
          role="grid"
          aria-label={messages().board.label}
          data-turn={turn}
          onPointerDown={onPointerDown}
          // A finger needs no keyboard cursor, and moving it would cost a second render.
          onMouseDown={(event) => byTouch.current && event.preventDefault()}
          onClick={onClick}
          onKeyDown={onKeyDown}
          onFocusIn={(event) => setCursor(pointOf(event) ?? cursor)}
        >
          {rows(
            {
              ...view,
              cursor: Math.min(cursor, view.size ** 2 - 1),
              preview: turn && preview !== undefined ? { point: preview, side: turn } : undefined,
            },
            { x: sideName('x'), o: sideName('o'), empty: messages().board.empty },
          )}
        </div>
      </div>
    </div>
  );
}
