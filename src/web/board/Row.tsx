import { Component } from 'preact';
import { makePoint } from '../../notation/pos.ts';
import type { Marks, Point, Side } from '../../rules/board.ts';
import { Mark } from './Mark.tsx';

/** Something drawn on a crossing: a number, a ring, a file's label, or a tint for a side's threat. */
export interface Note {
  readonly look: 'number' | 'ring' | 'label' | 'best' | 'good' | `threat ${Side}`;
  readonly text?: string;
}

export type Notes = Readonly<Record<Point, Note>>;

interface Highlights {
  notes?: Notes | undefined;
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
  /** What to call a crossing's content. Without names the row is part of a picture, and takes no focus. */
  names: Record<Side | 'empty', string> | undefined;
}

/** All that a row's look depends on. */
function summarise({ size, first, marks, names, last, winning, preview, cursor, notes }: Props): string {
  const own = (point: Point | undefined) =>
    point !== undefined && point >= first && point < first + size ? point : '';
  const noted = notes ? JSON.stringify(marks.map((_, column) => notes[first + column])) : '';
  return `${noted}|${marks}|${names?.x}${names?.empty}|${own(last)}|${winning}|${own(preview?.point)}|${own(cursor)}`;
}

class Row extends Component<Props> {
  // A move changes two or three rows of fifteen. Skipping the rest keeps a tap quick on a slow phone.
  override shouldComponentUpdate(next: Props): boolean {
    return summarise(next) !== summarise(this.props);
  }

  render({ size, first, marks, names, last, winning, preview, cursor, notes }: Props) {
    const crossings = marks.map((mark, column) => {
      const point = first + column;
      const isPreview = point === preview?.point;
      const side = isPreview ? preview.side : mark;
      const note = notes?.[point];
      const looks = [
        isPreview && 'preview',
        point === last && note?.look !== 'number' && 'last',
        winning.includes(point) && 'winning',
      ];
      const cell = names && {
        role: 'gridcell' as const,
        'aria-label': `${makePoint(point, size)}, ${names[mark ?? 'empty']}`,
        tabIndex: point === cursor ? 0 : -1,
      };
      return (
        <div key={point} class={['crossing', ...looks.filter(Boolean)].join(' ')} data-point={point} {...cell}>
          {side && <Mark side={side} />}
          {note && !isPreview && (
            <span class={`over ${note.look} on-${side ?? 'empty'}`} aria-hidden="true">
              <svg viewBox="0 0 20 20" aria-hidden="true">
                <text x="10" y="10" dy=".36em" font-size={Math.min(11.5, 23 / (note.text?.length || 1))}>
                  {note.text}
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
