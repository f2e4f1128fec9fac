// What each level is. They live here so that one build, by itself, fixes every move of a game.

import { empties, positionKey } from './board';
import { startBudget } from './budget';
import { chooseLoosely } from './easy';
import { cellAt, size } from './grid';
import { clearHistory } from './moves';
import { setNoise } from './network/value';
import { roll } from './random';
import { chooseBySearch, setWhim } from './root';
import { MANY_FOURS } from './score';
import { setFoursAtLeaves } from './search';
import { prepareTable } from './transposition';

export enum Level {
  Easy,
  Normal,
  Expert,
  Full,
}

const DEEPEST = 60;
/** The first pass to see a win is seldom the one that sees the shortest. */
const DECIDED_PASSES = 3;
/** Just enough to break ties by the seed. */
const FAINT_NOISE = 3;

/** The centre, or one time in two a point beside it. */
function firstMove(): i32 {
  const choice = roll(positionKey(), 0, 16);
  const square = choice < 9 ? choice : 4;
  return cellAt(size / 2 + (square % 3) - 1, size / 2 + square / 3 - 1);
}

function searchWith(maxDepth: i32, maxNodes: u32, fours: i32, noise: i32, whim: i32): i32 {
  startBudget(maxNodes);
  clearHistory();
  setFoursAtLeaves(fours);
  setNoise(noise);
  setWhim(whim);
  return chooseBySearch(maxDepth, DECIDED_PASSES);
}

/** A move that depends on the level and the position alone: nothing of earlier searches is kept. */
export function chooseAtLevel(level: Level): i32 {
  if (empties === size * size && level !== Level.Full) return firstMove();
  if (level === Level.Easy) return chooseLoosely();
  prepareTable(level === Level.Full ? 16 : 2, true);
  // The network alone would beat most people, so Normal and Expert see it through a thick blur.
  if (level === Level.Normal) return searchWith(2, 20_000, 0, 560, 200);
  if (level === Level.Expert) return searchWith(DEEPEST, 30_000, MANY_FOURS, 560, 150);
  return searchWith(DEEPEST, 1_000_000, MANY_FOURS, FAINT_NOISE, 64);
}

/** The strongest move within the limits, building on earlier searches unless told to `forget` them. */
export function chooseFreely(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, forget: bool): i32 {
  prepareTable(tableMegabytes, forget);
  return searchWith(min(maxDepth, DEEPEST), maxNodes, MANY_FOURS, FAINT_NOISE, 0);
}
