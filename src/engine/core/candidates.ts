// Which moves are worth a look. A list holds cells, 32 bits each.

import { canMake, contentOf, empties, threatAt, turn } from './board';
import { cellAt, cellOf, MAX_POINTS, STRIDE, size } from './grid';
import { collect, collectForBoth } from './scan';
import { Threat } from './shapes';
import { gatherDangers, meetsDangers } from './threats';

/** The cells where either side can make a lead or more, as `findLively` left them. */
export const LIVELY = memory.data(MAX_POINTS * 4, 4);
export let livelyEnd: usize = 0;

/** With fewer marks than this, a move in line with none of them is still worth a look. */
const FEW_MARKS = 8;

export function findLively(): void {
  livelyEnd = collectForBoth(LIVELY, Threat.Lead);
}

/** Whether a mark stands within `reach` columns and rows of `cell`. */
export function isNearMark(cell: i32, reach: i32): bool {
  for (let rows = -reach; rows <= reach; rows++) {
    for (let columns = -reach; columns <= reach; columns++) {
      const content = contentOf(cell + rows * STRIDE + columns);
      if (content === 1 || content === 2) return true;
    }
  }
  return false;
}

/** The fours and the real defences, after `findLively` and `gatherDangers`. Returns the list's end. */
export function listDefences(list: usize): usize {
  // A mark that spoils an open four stands where the opponent could have made a four.
  const facesThree = canMake(turn ^ 1, Threat.OpenFour);
  const last = facesThree ? collectForBoth(list, Threat.Four) : livelyEnd;
  let end = list;
  for (let at = facesThree ? list : LIVELY; at < last; at += 4) {
    const cell = load<i32>(at);
    if (threatAt(cell, turn) < Threat.Four && !meetsDangers(cell)) continue;
    store<i32>(end, cell);
    end += 4;
  }
  return end;
}

/** The lively cells but those where just one side makes just one lead, after `findLively`. Returns the list's end. */
export function listBusy(list: usize): usize {
  let end = list;
  for (let at = LIVELY; at < livelyEnd; at += 4) {
    const cell = load<i32>(at);
    store<i32>(end, cell);
    end += (<usize>(threatAt(cell, 0) + threatAt(cell, 1) > Threat.Lead)) << 2;
  }
  return end;
}

/** The moves of the position itself, which are more than the search tries below it, and never none. */
export function listRootMoves(list: usize): usize {
  findLively();
  if (empties === size * size) {
    store<i32>(list, cellAt(size / 2, size / 2));
    return list + 4;
  }
  if (canMake(turn, Threat.Five)) return collect(list, turn, Threat.Five);
  if (canMake(turn ^ 1, Threat.Five)) return collect(list, turn ^ 1, Threat.Five);
  if (gatherDangers()) {
    const end = listDefences(list);
    // With no defence left, play on as a person would: block something.
    return end > list ? end : collect(list, turn ^ 1, Threat.FourAndThree);
  }
  let end = size * size - empties < FEW_MARKS ? list : collectForBoth(list, Threat.ClosedTwo);
  if (end > list) return end;
  for (let point = 0; point < size * size; point++) {
    const cell = cellOf(point);
    if (contentOf(cell) !== 0) continue;
    if (max(threatAt(cell, 0), threatAt(cell, 1)) < Threat.Lead && !isNearMark(cell, 2)) continue;
    store<i32>(end, cell);
    end += 4;
  }
  return end;
}
