// Checks the hand-written backward passes against finite differences of the loss.

import { expect, test } from 'vitest';
import { pointsIn } from '../src/notation/pos.ts';
import { seededRandom } from '../tools/random.ts';
import { compileTrainer } from './trainer.ts';

const { instance } = await WebAssembly.instantiate(await compileTrainer(), { host: { shouldStop: () => false } });
const core = instance.exports;
const floatsAt = (address, bytes) => new Float32Array(core.memory.buffer, address, bytes / 4);
const modelBytes = core.checkpointBytes.value / 3;
const weights = floatsAt(core.checkpointAt.value, modelBytes);
const gradients = floatsAt(core.gradientsAt.value, modelBytes);
const rows = floatsAt(core.rowsAt.value, core.VIEW_ROWS.value);
const [channels, viewRows, patternRows, hidden, value, gates, stack] = [
  ...['ROW_BYTES', 'VIEW_ROWS', 'PATTERN_ROWS', 'HIDDEN_WEIGHTS', 'VALUE_WEIGHTS', 'GATE_WEIGHTS'],
  'STACK_WEIGHTS_BYTES',
].map((name) => core[name].value / 4);

/** Positions for every stack, each with its target and its best move. */
const EXAMPLES = [
  ['h8i9', 0.9, 'i7'],
  ['l7g9k11l10i13', 0.2, 'j10'],
  ['b8d9e10e11f7f8h8g10', 0.7, 'g7'],
  ['h8h9i9g7j8i8i7k9g10', 0.4, 'j7'],
  ['h8a1i8a5j8', 0.1, 'g8'],
];

function loss(isTraining) {
  let sum = 0;
  for (const [pos, target, best] of EXAMPLES) {
    const moves = pointsIn(pos, 15);
    core.clear(15);
    for (const [ply, point] of moves.entries()) core.put(point, ply % 2);
    core.runExample(moves.length % 2, target, pointsIn(best, 15)[0], isTraining);
    expect(Math.min(core.valueLoss.value, core.policyLoss.value)).toBeGreaterThan(0);
    sum += core.valueLoss.value + core.POLICY_WEIGHT.value * core.policyLoss.value;
  }
  return sum;
}

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const dot = (indices, a, b) => indices.reduce((sum, index) => sum + a(index) * b(index), 0);

/** Random weights, and their gradients. Rounded rows would put many sums exactly on a clip, where there is no slope. */
function startAfresh(random) {
  core.randomise(7n);
  for (const index of rows.keys()) rows[index] += (random() - 0.5) / 64;
  gradients.fill(0);
  loss(true);
}

const inChannels = (from, to) => (index) => index % channels >= from && index % channels < to;
const inEachStack = (from, to) => [0, 1, 2].flatMap((index) => range(from + index * stack, to + index * stack));
const rowChannels = (from, to) => range(0, rows.length).filter(inChannels(from, to));

test.each([
  ['the value’s channels', rows, rowChannels(0, 32)],
  ['a point’s own channels', rows, rowChannels(32, 64)],
  ['the messages', rows, rowChannels(64, 80)],
  ['the weights of the messages', rows, rowChannels(80, 96)],
  ['the follow-ups', rows, rowChannels(96, 112)],
  ['the thresholds', rows, rowChannels(112, 128)],
  ['a forcing point’s own channels', rows, rowChannels(128, 144)],
  ['the hidden layer', weights, inEachStack(hidden, value)],
  ['the value layer', weights, inEachStack(value, gates)],
  ['the gates', weights, inEachStack(gates, hidden + stack)],
])('the gradient of %s is the slope of the loss', (_, parameters, indices) => {
  const random = seededRandom(1);
  startAfresh(random);
  const start = parameters.slice();
  const used = indices.filter((index) => gradients[index] !== 0);
  const norm = Math.sqrt(
    dot(
      used,
      (index) => gradients[index],
      (index) => gradients[index],
    ),
  );
  expect(norm).toBeGreaterThan(0.001);
  for (let trial = 0; trial < 2; trial++) {
    // Partly along the gradient, so that the slope stands clear of rounding. The random part finds a gradient that is
    // missing, or in the wrong place.
    const direction = new Float32Array(parameters.length);
    for (const index of indices) direction[index] = gradients[index] / norm + (random() - 0.5) * 0.2;
    const lossAt = (distance) => {
      for (const index of indices) parameters[index] = start[index] + distance * direction[index];
      return loss(false);
    };
    // A longer step would carry some unit across its clip.
    const step = 0.0001;
    const slope = (lossAt(step) - lossAt(-step)) / (2 * step);
    const predicted = dot(
      used,
      (index) => gradients[index],
      (index) => direction[index],
    );
    expect(Math.abs(slope - predicted) / norm).toBeLessThan(0.02);
  }
});

test.each([
  ['view', viewRows, patternRows],
  ['pattern', patternRows, hidden],
])('a %s’s shared row has the gradient of the rows that it moves', (_, from, to) => {
  const random = seededRandom(2);
  startAfresh(random);
  core.shareGradients();
  // The value's channels of an empty view are clamped, so only the policy's are moved: by whole steps of a row.
  const moved = range(from, to).filter(inChannels(32, 96));
  const change = new Map(moved.map((index) => [index, random() < 0.5 ? 1 / 32 : -1 / 32]));
  core.composeRows();
  const before = rows.slice();
  for (const [index, by] of change) weights[index] += by;
  core.composeRows();
  const throughRows = dot(
    [...rows.keys()],
    (index) => gradients[index],
    (index) => rows[index] - before[index],
  );
  expect(Math.abs(throughRows)).toBeGreaterThan(1e-4);
  expect(
    dot(
      moved,
      (index) => gradients[index],
      (index) => change.get(index),
    ) / throughRows,
  ).toBeCloseTo(1, 2);
});
