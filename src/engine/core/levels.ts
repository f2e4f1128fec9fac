// The levels. They are inside the WebAssembly so that a build alone determines every move of a game.

import { empties, positionKey } from './board';
import { startBudget } from './budget';
import { chooseEasyMove } from './easy';
import { cellAt, size } from './grid';
import { clearHistory } from './move-ordering';
import { setEvalNoise } from './network-value';
import { randomBelow } from './random';
import { chooseBySearch, setPolicyNoise } from './root';
import { MAX_VCF_FOURS } from './score';
import { setLeafVcfFours } from './search';
import { prepareTable } from './transposition';

export enum Level {
  Easy,
  Normal,
  Expert,
  Full,
}

const MAX_DEPTH = 60;
/** Iterations to run once a result is forced, since the first to find a win seldom finds the shortest. */
const DECIDED_ITERATIONS = 3;
/** Just enough to break ties by the seed. */
const TIE_BREAK_NOISE = 3;

/** The centre, or one time in two a point beside it. */
function firstMove(): i32 {
  const choice = randomBelow(positionKey(), 0, 16);
  const square = choice < 9 ? choice : 4;
  return cellAt(size / 2 + (square % 3) - 1, size / 2 + square / 3 - 1);
}

function searchWith(maxDepth: i32, maxNodes: u32, fours: i32, evalNoise: i32, policyNoise: i32): i32 {
  startBudget(maxNodes);
  clearHistory();
  setLeafVcfFours(fours);
  setEvalNoise(evalNoise);
  setPolicyNoise(policyNoise);
  return chooseBySearch(maxDepth, DECIDED_ITERATIONS);
}

/** A move that depends on the level and the position alone: nothing of earlier searches is kept. */
export function chooseAtLevel(level: Level): i32 {
  if (empties === size * size && level !== Level.Full) return firstMove();
  if (level === Level.Easy) return chooseEasyMove();
  prepareTable(level === Level.Full ? 16 : 2, true);
  // The network alone would beat most people, so Normal and Expert add heavy noise to its value and policy.
  if (level === Level.Normal) return searchWith(2, 20_000, 0, 560, 200);
  if (level === Level.Expert) return searchWith(MAX_DEPTH, 30_000, MAX_VCF_FOURS, 560, 150);
  return searchWith(MAX_DEPTH, 1_000_000, MAX_VCF_FOURS, TIE_BREAK_NOISE, 64);
}

/** The strongest move within the limits. The transposition table is kept from earlier searches unless `clearTable`. */
export function chooseWithinLimits(maxDepth: i32, maxNodes: u32, tableMegabytes: i32, clearTable: bool): i32 {
  prepareTable(tableMegabytes, clearTable);
  return searchWith(min(maxDepth, MAX_DEPTH), maxNodes, MAX_VCF_FOURS, TIE_BREAK_NOISE, 0);
}
