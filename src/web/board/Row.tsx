import { Component } from 'preact';
import { makePoint } from '../../notation/pos.ts';
import type { Marks, Point, Side } from '../../rules/board.ts';
import { Mark } from './Mark.tsx';

/** Something drawn on a crossing: a number, a ring, a file's label, a tint for a side's threat, or a move to come. */
export interface Marker {
  readonly kind: 'number' | 'ring' | 'label' | 'best' | 'good' | `${'threat' | 'ghost'} ${Side}`;
  readonly text?: string;
}

export type Markers = Readonly<Record<Point, Marker>>;

interface Highlights {
  markers?: Markers | undefined;
  last: Point | undefined;
  winning: readonly Point[];
  /** Where a mark is shown faintly, waiting for a second tap. */
  preview?: { point: Point; side: Side } | undefined;
  /** The one crossing that Tab leads to. */
  cursor?: Point;
}

interface Props extends Highlights {
  size: number;
  first: Point;
  marks: readonly (Side | undefined)[];
  /** The accessible names of a crossing's content. Without them the row is part of a diagram, and takes no focus. */
  names: Record<Side | 'empty', string> | undefined;
}

/** A string that changes whenever the row would render differently. */
function renderKey({ size, first, marks, names, last, winning, preview, cursor, markers }: Props): string {
  const own = (point: Point | undefined) =>
    point !== undefined && point >= first && point < first + size ? point : '';
  const ownMarkers = markers ? JSON.stringify(marks.map((_, column) => markers[first + column])) : '';
  return `${ownMarkers}|${marks}|${names?.x}${names?.empty}|${own(last)}|${winning}|${own(preview?.point)}|${own(cursor)}`;
}

class Row extends Component<Props> {
  // A move changes two or three rows of fifteen. Skipping the rest keeps a tap quick on a slow phone.
  override shouldComponentUpdate(next: Props): boolean {
    return renderKey(next) !== renderKey(this.props);
  }

  render({ size, first, marks, names, last, winning, preview, cursor, markers }: Props) {
    const crossings = marks.map((mark, column) => {
      const point = first + column;
      const isPreview = point === preview?.point;
      const side = isPreview ? preview.side : mark;
      const marker = markers?.[point];
      const classes = [
        isPreview && 'preview',
        point === last && (marker?.kind === 'number' ? 'last-number' : 'last'),
        winning.includes(point) && 'winning',
      ];
      const cell = names && {
        role: 'gridcell' as const,
        'aria-label': `${makePoint(point, size)}, ${names[mark ?? 'empty']}`,
        tabIndex: point === cursor ? 0 : -1,
      };
      return (
        <div key={point} class={['crossing', ...classes.filter(Boolean)].join(' ')} data-point={point} {...cell}>
          {side && <Mark side={side} />}
          {marker && !isPreview && (
            <span class={`marker ${marker.kind} on-${side ?? 'empty'}`} aria-hidden="true">
              <svg viewBox="0 0 20 20" aria-hidden="true">
                <text x="10" y="10" dy=".36em" font-size={Math.min(11.5, 23 / (marker.text?.length || 1))}>
                  {marker.text}
                </text>
              </svg>
            </span>
          )}
        </div>
      );
    });
    return (
      <div class="row" role={names && 'row'}>
        {crossings}
      </div>
    );
  }
}

export function rows(
  { size, marks, ...highlights }: Highlights & { size: number; marks: Marks },
  names?: Record<Side | 'empty', string>,
) {
  return Array.from({ length: size }, (_, row) => row * size).map((first) => (
    <Row key={first} size={size} first={first} marks={marks.slice(first, first + size)} names={names} {...highlights} />
  ));
}
