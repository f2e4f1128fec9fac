// What each level is. They live here so that one build, by itself, fixes every move of a game.

import { empties, positionKey } from './board';
import { startBudget } from './budget';
import { chooseLoosely } from './easy';
import { setNoise } from './evaluation';
import { cellAt, size } from './grid';
import { clearHistory } from './moves';
import { roll } from './random';
import { chooseBySearch } from './root';
import { setFoursAtLeaves } from './search';
import { prepareTable } from './table';

export enum Level {
  Easy,
  Normal,
  Expert,
  Full,
}

const DEEPEST = 60;
const MANY_FOURS = 12;
/** Just enough to break ties by the seed. */
const FAINT_NOISE = 3;

/** The centre, or with `vary` one time in two a point beside it. */
function firstMove(vary: bool): i32 {
  const choice = vary ? roll(positionKey(), 0, 16) : 4;
  const square = choice < 9 ? choice : 4;
  return cellAt(size / 2 + (square % 3) - 1, size / 2 + square / 3 - 1);
}

function searchWith(maxDepth: i32, maxNodes: u32, fours: i32, noise: i32): i32 {
  startBudget(maxNodes);
  clearHistory();
  setFoursAtLeaves(fours);
  setNoise(noise);
  return chooseBySearch(maxDepth);
}

/** A move that depends on the level and the position alone: nothing of earlier searches is kept. */
export function chooseAtLevel(level: Level): i32 {
  if (empties === size * size) return firstMove(level !== Level.Full);
  if (level === Level.Easy) return chooseLoosely();
  prepareTable(level === Level.Full ? 16 : 2, true);
  if (level === Level.Normal) return searchWith(3, 20_000, 0, 40);
  if (level === Level.Expert) return searchWith(DEEPEST, 150_000, MANY_FOURS, 40);
  return searchWith(DEEPEST, 1_500_000, MANY_FOURS, FAINT_NOISE);
}

/** The strongest move within the limits, building on earlier searches unless told to `forget` them. */
export function chooseFreely(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, forget: bool): i32 {
  if (empties === size * size) return firstMove(false);
  prepareTable(tableMegabytes, forget);
  return searchWith(min(maxDepth, DEEPEST), maxNodes, MANY_FOURS, FAINT_NOISE);
}
