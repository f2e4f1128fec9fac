import { Component } from 'preact';
import { makePoint } from '../../notation/pos.ts';
import type { Point, Side } from '../../rules/board.ts';
import { Mark } from './Mark.tsx';

export interface Highlights {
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
function summarise({ size, first, marks, names, last, winning, preview, cursor }: Props): string {
  const own = (point: Point | undefined) =>
    point !== undefined && point >= first && point < first + size ? point : '';
  return `${marks}|${names?.x}${names?.empty}|${own(last)}|${winning}|${own(preview?.point)}|${own(cursor)}`;
}

export class Row extends Component<Props> {
  // A move changes two or three rows of fifteen. Skipping the rest keeps a tap quick on a slow phone.
  override shouldComponentUpdate(next: Props): boolean {
    return summarise(next) !== summarise(this.props);
  }

  render({ size, first, marks, names, last, winning, preview, cursor }: Props) {
    const crossings = marks.map((mark, column) => {
      const point = first + column;
      const isPreview = point === preview?.point;
      const side = isPreview ? preview.side : mark;
      const looks = [isPreview && 'preview', point === last && 'last', winning.includes(point) && 'winning'];
      const cell = names && {
        role: 'gridcell' as const,
        'aria-label': `${makePoint(point, size)}, ${names[mark ?? 'empty']}`,
        tabIndex: point === cursor ? 0 : -1,
      };
      return (
        <div key={point} class={['crossing', ...looks.filter(Boolean)].join(' ')} data-point={point} {...cell}>
          {side && <Mark side={side} />}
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
