// The trainer's exports. It sets up positions with the engine's own board, so that both see the same features.

import { canMake, clearBoard, initBoard, putMark, recompute, turn } from '../../src/engine/core/board';
import { startBudget } from '../../src/engine/core/budget';
import { listRootMoves } from '../../src/engine/core/candidates';
import { winByFours } from '../../src/engine/core/fours';
import { cellOf, MAX_POINTS, NO_CELL, pointOf } from '../../src/engine/core/grid';
import { FILE_BYTES } from '../../src/engine/core/network/layout';
import { MANY_FOURS } from '../../src/engine/core/score';
import { initShapes, Threat } from '../../src/engine/core/shapes';
import { initThreats, settle } from '../../src/engine/core/threats';
import { initViews } from '../../src/engine/core/views';
import { MODEL_BYTES, WEIGHTS } from './model';
import { PACKED } from './pack';
import { likeliest, policyBackward, policyForward } from './policy';
import { initSides } from './sides';
import { valueBackward, valueForward } from './value';

export { composeRows, randomise } from './model';
export { step } from './optimiser';
export { pack, unpack } from './pack';

export const checkpointAt = WEIGHTS;
export const checkpointBytes = 3 * MODEL_BYTES;
export const networkAt = PACKED;
export const networkBytes = FILE_BYTES;

const LIST = memory.data(MAX_POINTS * 4, 4);
const FOURS_NODES = 200;
/** The policy's loss is several times the value's, and would otherwise take over the layer that they share. */
const POLICY_WEIGHT: f32 = 0.25;

// What `study` found. A loss is negative where the position teaches that head nothing.
export let logit: f32 = 0;
export let valueLoss: f32 = 0;
export let policyLoss: f32 = 0;
export let favourite = 0;

initViews();
initShapes();
initBoard();
initThreats();
initSides();

export function clear(size: i32): void {
  clearBoard(size);
}

export function put(point: i32, side: i32): void {
  putMark(cellOf(point), side);
}

function crossEntropy(chance: f32, target: f32): f32 {
  return -target * Mathf.log(max<f32>(chance, 1e-7)) - (1 - target) * Mathf.log(max<f32>(1 - chance, 1e-7));
}

/**
 * Compares the network with the mover's chance of winning, and with the best move unless that is -1. With `isLearning`,
 * gathers the gradients. The network is not asked what the search settles by itself, so it is not taught that.
 */
export function study(side: i32, target: f32, best: i32, isLearning: bool): void {
  recompute(side, 0);
  startBudget(FOURS_NODES);
  valueLoss = -1;
  policyLoss = -1;
  if (settle(0) !== 0 || canMake(turn ^ 1, Threat.Five)) return;
  const isQuiet = winByFours(0, MANY_FOURS, NO_CELL) === 0;
  logit = valueForward();
  if (best >= 0) {
    const end = listRootMoves(LIST);
    const chance = policyForward(LIST, end, cellOf(best));
    favourite = pointOf(likeliest);
    if (chance > 0) policyLoss = -Mathf.log(chance);
    if (chance > 0 && isLearning) policyBackward(LIST, end, cellOf(best), POLICY_WEIGHT);
  }
  const chance = <f32>1 / (1 + Mathf.exp(-logit));
  // Less the target's own entropy, so that a perfect network would score 0.
  if (isQuiet) valueLoss = max<f32>(crossEntropy(chance, target) - crossEntropy(target, target), 0);
  if (isLearning) valueBackward(isQuiet ? chance - target : 0);
}
