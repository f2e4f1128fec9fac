// A board that draws what it is given and reports what is chosen. It knows no rules.

import './board.css';
import { useRef, useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Marks, Point, Side } from '../../rules/board.ts';
import { words } from '../messages/language.ts';
import { sideName } from '../settings/appearance.ts';
import { Backdrop } from './Backdrop.tsx';
import { Crossing } from './Crossing.tsx';
import { cursorAfter } from './keys.ts';

export interface Picture {
  size: number;
  marks: Marks;
  last: Point | undefined;
  winning: readonly Point[];
}

interface Props extends Picture {
  coordinates: boolean;
  /** Whose mark a choice would place now. */
  turn: Side | undefined;
  /** Where that mark is shown faintly, waiting for a second tap. */
  preview: Point | undefined;
  onChoose(point: Point, byTouch: boolean): void;
}

function rows({ size, marks, last, winning }: Picture, live?: Pick<Props, 'turn' | 'preview'> & { cursor: Point }) {
  const indices = [...Array(size).keys()];
  const names = { x: sideName('x'), o: sideName('o'), empty: words().board.empty };
  const crossing = (point: Point) => {
    const isPreview = point === live?.preview;
    return (
      <Crossing
        key={point}
        point={point}
        side={isPreview ? live.turn : marks[point]}
        look={isPreview ? 'preview' : `${point === last ? 'last' : ''} ${winning.includes(point) ? 'winning' : ''}`}
        name={live && `${makePoint(point, size)}, ${names[marks[point] ?? 'empty']}`}
        isCursor={point === live?.cursor}
      />
    );
  };
  return indices.map((row) => (
    <div key={row} class="row" role={live && 'row'}>
      {indices.map((column) => crossing(row * size + column))}
    </div>
  ));
}

function pointOf(event: Event): Point | undefined {
  const point = (event.target as Element).closest('[data-point]')?.getAttribute('data-point');
  return point ? Number(point) : undefined;
}

export function Board({ coordinates, turn, preview, onChoose, ...picture }: Props) {
  const [cursor, setCursor] = useState(Math.floor(picture.size ** 2 / 2));
  // Older browsers do not say in a click what made it.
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
    const target = cursorAfter(event.key, event.ctrlKey, point, picture.size);
    if (target !== undefined) {
      (event.currentTarget as Element).querySelector<HTMLElement>(`[data-point="${target}"]`)?.focus();
    } else if (event.key === 'Enter' || event.key === ' ') {
      if (!event.repeat) onChoose(point, false);
    } else return;
    event.preventDefault();
  };

  return (
    <div class="board">
      <div class="field">
        <Backdrop size={picture.size} coordinates={coordinates} />
        {/* biome-ignore lint/a11y/useSemanticElements: a table cannot keep its cells square in every browser */}
        <div
          class="crossings"
          role="grid"
          aria-label={words().board.label}
          data-turn={turn}
          onPointerDown={onPointerDown}
          onClick={onClick}
          onKeyDown={onKeyDown}
          onFocusIn={(event) => setCursor(pointOf(event) ?? cursor)}
        >
          {rows(picture, { turn, preview, cursor })}
        </div>
      </div>
    </div>
  );
}

/** The same board as a picture. Without a `label` it is decoration. */
export function Diagram({ label, ...picture }: Picture & { label?: string }) {
  return (
    <div class="board diagram" role="img" aria-label={label} aria-hidden={!label}>
      <div class="field">
        <Backdrop size={picture.size} coordinates={false} />
        <div class="crossings">{rows(picture)}</div>
      </div>
    </div>
  );
}
