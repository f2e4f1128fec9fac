import { Component } from 'preact';
import type { Point, Side } from '../../rules/board.ts';
import { Mark } from './Mark.tsx';

interface Props {
  point: Point;
  side: Side | undefined;
  /** Class names, such as `last` and `winning`. */
  look: string;
  /** Without a name the crossing is part of a picture, and takes no focus. */
  name: string | undefined;
  isCursor: boolean;
}

export class Crossing extends Component<Props> {
  // A move changes three crossings of 225. Skipping the rest is what keeps a tap quick on a slow phone.
  override shouldComponentUpdate(next: Props): boolean {
    const { side, look, name, isCursor } = this.props;
    return next.side !== side || next.look !== look || next.name !== name || next.isCursor !== isCursor;
  }

  render({ point, side, look, name, isCursor }: Props) {
    const cell = name ? ({ role: 'gridcell', 'aria-label': name, tabIndex: isCursor ? 0 : -1 } as const) : {};
    return (
      <div class={`crossing ${look}`} data-point={point} {...cell}>
        {side && <Mark side={side} />}
      </div>
    );
  }
}
