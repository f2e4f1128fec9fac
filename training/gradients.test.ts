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
const [channels, viewRows, patternRows, hidden, value, gates] = [
  ...['ROW_BYTES', 'VIEW_ROWS', 'PATTERN_ROWS', 'HIDDEN_WEIGHTS', 'VALUE_WEIGHTS', 'GATE_WEIGHTS'],
].map((name) => core[name].value / 4);

/** Quiet positions, each with its target and its best move. */
const EXAMPLES = [
  ['h8i9', 0.9, 'i7'],
  ['l7g9k11l10i13', 0.2, 'j10'],
  ['b8d9e10e11f7f8h8g10', 0.7, 'g7'],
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

const channelsFromEnd = (from, to) =>
  range(0, rows.length).filter((index) => channels - (index % channels) <= from && channels - (index % channels) > to);

test.each([
  ['the value’s channels', rows, channelsFromEnd(channels, 64)],
  ['a point’s own channels', rows, channelsFromEnd(64, 32)],
  ['the messages', rows, channelsFromEnd(32, 16)],
  ['the weights of the messages', rows, channelsFromEnd(16, 0)],
  ['the hidden layer', weights, range(hidden, value)],
  ['the value layer', weights, range(value, gates)],
  ['the gates', weights, range(gates, weights.length)],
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
    const step = 0.001;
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
  // The value's channels of an empty view are clamped, so only the policy's are moved: by whole units of a row.
  const moved = range(from, to).filter((index) => channels - (index % channels) <= 64);
  const change = new Map(moved.map((index) => [index, random() < 0.5 ? 1 / 64 : -1 / 64]));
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
