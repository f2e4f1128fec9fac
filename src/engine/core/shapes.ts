// A shape is one side's four patterns at a point, four bits each. One look-up gives the threat that they make.

import { CLOSED_FOUR, CLOSED_THREE, CLOSED_TWO, FIVE, OPEN_FOUR, OPEN_THREE, OPEN_TWO, PATTERNS } from './patterns';

/** What playing on a point makes, weakest first. `Plus` means that another line gets a `Potential` as well. */
export enum Threat {
  None,
  ClosedTwo,
  /** An open two or a closed three: one move short of a threat. */
  Potential,
  DoublePotential,
  Three,
  ThreePlus,
  DoubleThree,
  Four,
  FourPlus,
  FourAndThree,
  /** An open four or two fours: two ways to make five. */
  OpenFour,
  Five,
}

const BY_SHAPE = memory.data(1 << 16);

export function patternOf(shape: u32, direction: i32): i32 {
  return (shape >> (direction << 2)) & 15;
}

function combine(shape: u32): Threat {
  let best = 0;
  let fours = 0;
  let threes = 0;
  let potentials = 0;
  for (let direction = 0; direction < 4; direction++) {
    const pattern = patternOf(shape, direction);
    best = max(best, pattern);
    if (pattern >= CLOSED_FOUR) fours++;
    else if (pattern >= OPEN_THREE) threes++;
    else if (pattern >= OPEN_TWO && pattern <= CLOSED_THREE) potentials++;
  }
  if (best === FIVE) return Threat.Five;
  if (best === OPEN_FOUR || fours > 1) return Threat.OpenFour;
  if (fours > 0) return threes > 0 ? Threat.FourAndThree : potentials > 0 ? Threat.FourPlus : Threat.Four;
  if (threes > 0) return threes > 1 ? Threat.DoubleThree : potentials > 0 ? Threat.ThreePlus : Threat.Three;
  if (potentials > 0) return potentials > 1 ? Threat.DoublePotential : Threat.Potential;
  return best === CLOSED_TWO ? Threat.ClosedTwo : Threat.None;
}

export function initShapes(): void {
  for (let index = 0; index < PATTERNS * PATTERNS * PATTERNS * PATTERNS; index++) {
    let shape: u32 = 0;
    for (let rest = index, shift = 0; shift < 16; rest /= PATTERNS, shift += 4) shape |= (rest % PATTERNS) << shift;
    store<u8>(<usize>shape, combine(shape), BY_SHAPE);
  }
}

export function threatOf(shape: u32): Threat {
  return <i32>load<u8>(<usize>shape, BY_SHAPE);
}
