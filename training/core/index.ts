// The trainer's exports. It sets up positions with the engine's own board, so that both see the same features.

import { canMake, clearBoard, initBoard, putMark, recompute, setExactFive, turn } from '../../src/engine/core/board';
import { startBudget } from '../../src/engine/core/budget';
import { listRootMoves } from '../../src/engine/core/candidates';
import { searchVcf } from '../../src/engine/core/fours';
import { cellOf, MAX_POINTS, NO_CELL, pointOf } from '../../src/engine/core/grid';
import { FILE_BYTES } from '../../src/engine/core/network-layout';
import { MAX_VCF_FOURS } from '../../src/engine/core/score';
import { initShapes, Threat } from '../../src/engine/core/shapes';
import { initViews } from '../../src/engine/core/views';
import { immediateResult, initThreats } from '../../src/engine/core/winning-threats';
import { GRADIENTS, MODEL_BYTES, ROWS, WEIGHTS } from './model';
import { PACKED } from './pack';
import { bestPolicyCell, policyBackward, policyForward } from './policy';
import { initSides } from './sides';
import { valueBackward, valueForward } from './value';

export {
  composeRows,
  GATE_WEIGHTS,
  HIDDEN_WEIGHTS,
  PATTERN_ROWS,
  ROW_BYTES,
  randomise,
  STACK_WEIGHTS_BYTES,
  VALUE_WEIGHTS,
  VIEW_ROWS,
} from './model';
export { shareGradients, step } from './optimiser';
export { pack, unpack } from './pack';

export const checkpointAt = WEIGHTS;
export const checkpointBytes = 3 * MODEL_BYTES;
export const networkAt = PACKED;
export const networkBytes = FILE_BYTES;
// For the check of the gradients, as are the offsets of the layers.
export const gradientsAt = GRADIENTS;
export const rowsAt = ROWS;

const LIST = memory.data(MAX_POINTS * 4, 4);
const VCF_NODES = 200;
/** The policy's loss is several times the value's, and would otherwise take over the layer that they share. */
export const POLICY_WEIGHT: f32 = 0.25;

// The outputs of `runExample`. A loss is negative if the position is not used to train that head.
export let logit: f32 = 0;
export let valueLoss: f32 = 0;
export let policyLoss: f32 = 0;
export let policyMove = 0;

initViews();
initShapes();
initBoard();
initThreats();
initSides();

export function clear(size: i32): void {
  clearBoard(size);
}

export function useExactFive(): void {
  setExactFive();
}

export function put(point: i32, side: i32): void {
  putMark(cellOf(point), side);
}

function crossEntropy(probability: f32, target: f32): f32 {
  return -target * Mathf.log(max<f32>(probability, 1e-7)) - (1 - target) * Mathf.log(max<f32>(1 - probability, 1e-7));
}

/**
 * The forward pass and the losses for one position. `target` is the mover's chance of winning, and `best` the best move
 * or -1. With `isTraining`, also the backward pass, which accumulates gradients. Positions that the search decides
 * without the network are skipped.
 */
export function runExample(side: i32, target: f32, best: i32, isTraining: bool): void {
  recompute(side, 0);
  startBudget(VCF_NODES);
  valueLoss = -1;
  policyLoss = -1;
  if (immediateResult(0) !== 0 || canMake(turn ^ 1, Threat.Five)) return;
  const isQuiet = searchVcf(0, MAX_VCF_FOURS, NO_CELL) === 0;
  logit = valueForward();
  if (best >= 0) {
    const end = listRootMoves(LIST);
    const probability = policyForward(LIST, end, cellOf(best));
    policyMove = pointOf(bestPolicyCell);
    if (probability > 0) policyLoss = -Mathf.log(probability);
    if (probability > 0 && isTraining) policyBackward(LIST, end, cellOf(best), POLICY_WEIGHT);
  }
  const probability = <f32>1 / (1 + Mathf.exp(-logit));
  // Subtracting the target's entropy gives the KL divergence, which is 0 for a perfect network.
  if (isQuiet) valueLoss = max<f32>(crossEntropy(probability, target) - crossEntropy(target, target), 0);
  if (isTraining) valueBackward(isQuiet ? probability - target : 0);
}
