import { columnOf, type Point, rowOf } from '../../rules/board.ts';

/** Where a key takes the cursor, as in any grid. Undefined for a key that is not for moving. */
export function cursorAfter(key: string, withControl: boolean, cursor: Point, size: number): Point | undefined {
  const column = columnOf(cursor, size);
  const row = rowOf(cursor, size);
  const last = size - 1;
  const at = (x: number, y: number) => Math.min(last, Math.max(0, y)) * size + Math.min(last, Math.max(0, x));
  const targets: Record<string, Point> = {
    ArrowLeft: at(column - 1, row),
    ArrowRight: at(column + 1, row),
    ArrowUp: at(column, row - 1),
    ArrowDown: at(column, row + 1),
    Home: at(0, withControl ? 0 : row),
    End: at(last, withControl ? last : row),
    PageUp: at(column, 0),
    PageDown: at(column, last),
  };
  return targets[key];
}
