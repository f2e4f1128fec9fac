// Move generation. A move list is an array of cells, 32 bits each.

import { canMake, contentOf, empties, threatAt, turn } from './board';
import { cellAt, cellOf, MAX_POINTS, STRIDE, size } from './grid';
import { collect, collectForBoth } from './scan';
import { Threat } from './shapes';
import { collectWinningThreats, defendsAllThreats } from './winning-threats';

/** The cells where either side can make `Threat.Potential` or more. Filled by `generateCandidates`. */
export const CANDIDATES = memory.data(MAX_POINTS * 4, 4);
export let candidatesEnd: usize = 0;

/** With fewer marks than this, the root also tries moves that are near a mark but in line with none. */
const FEW_MARKS = 8;

export function generateCandidates(): void {
  candidatesEnd = collectForBoth(CANDIDATES, Threat.Potential);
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

/**
 * Lists the mover's fours and the moves that defend every winning threat, and returns the list's end. Call
 * `generateCandidates` and `collectWinningThreats` first.
 */
export function listDefences(list: usize): usize {
  // A move that prevents an open four is always on a cell where the opponent could make a four.
  const facesThree = canMake(turn ^ 1, Threat.OpenFour);
  const last = facesThree ? collectForBoth(list, Threat.Four) : candidatesEnd;
  let end = list;
  for (let at = facesThree ? list : CANDIDATES; at < last; at += 4) {
    const cell = load<i32>(at);
    if (threatAt(cell, turn) < Threat.Four && !defendsAllThreats(cell)) continue;
    store<i32>(end, cell);
    end += 4;
  }
  return end;
}

/** Lists the candidates, except those whose only merit is one side's `Threat.Potential`. Returns the list's end. */
export function listStrongCandidates(list: usize): usize {
  let end = list;
  for (let at = CANDIDATES; at < candidatesEnd; at += 4) {
    const cell = load<i32>(at);
    store<i32>(end, cell);
    end += (<usize>(threatAt(cell, 0) + threatAt(cell, 1) > Threat.Potential)) << 2;
  }
  return end;
}

/** Lists the root's moves: a wider choice than at inner nodes, and never empty. Returns the list's end. */
export function listRootMoves(list: usize): usize {
  generateCandidates();
  if (empties === size * size) {
    store<i32>(list, cellAt(size / 2, size / 2));
    return list + 4;
  }
  if (canMake(turn, Threat.Five)) return collect(list, turn, Threat.Five);
  if (canMake(turn ^ 1, Threat.Five)) return collect(list, turn ^ 1, Threat.Five);
  if (collectWinningThreats()) {
    const end = listDefences(list);
    // If nothing defends, block one of the threats anyway, as a person would.
    return end > list ? end : collect(list, turn ^ 1, Threat.FourAndThree);
  }
  let end = size * size - empties < FEW_MARKS ? list : collectForBoth(list, Threat.ClosedTwo);
  if (end > list) return end;
  for (let point = 0; point < size * size; point++) {
    const cell = cellOf(point);
    if (contentOf(cell) !== 0) continue;
    if (max(threatAt(cell, 0), threatAt(cell, 1)) < Threat.Potential && !isNearMark(cell, 2)) continue;
    store<i32>(end, cell);
    end += 4;
  }
  return end;
}
