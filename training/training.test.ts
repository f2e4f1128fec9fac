import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { installedBuild, loadEngine } from '../src/engine/installed.ts';
import { winningChance } from '../src/engine/score.ts';
import { enginePath } from '../src/engine/wasm-target.ts';
import { positionAfter } from '../src/rules/position.ts';
import { NETWORK_FILE } from '../tools/assemblyscript/engine.ts';
import { examplesOf, targetsOf } from './examples.ts';
import { decodeGames, encodeGames, NONE } from './games.ts';
import { PARAMETERS_FILE, parseParameters, withParameters } from './parameters.ts';
import { playShard } from './self-play.ts';
import { compileTrainer, Trainer } from './trainer.ts';

const scratch = mkdtempSync(join(tmpdir(), 'senk-training-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const TINY =
  '--generations 2 --positions 4000 --nodes 100 --examples 40000 --rate 5000 --match-games 20 --match-nodes 100';

function runTraining(name, ...flags) {
  const files = ['--folder', join(scratch, name), '--out', join(scratch, `${name}.bin`)];
  const command = ['--import', 'tsx', 'training/train.ts', ...TINY.split(' '), ...files, ...flags];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}

function train(name, ...flags) {
  const run = runTraining(name, ...flags);
  expect(run.status, run.stderr).toBe(0);
  return { report: run.stdout, network: readFileSync(join(scratch, `${name}.bin`)) };
}

async function examplesBy(network, positions, nodes) {
  const engine = readFileSync(`dist/${enginePath(await installedBuild(), 'simd')}`);
  return examplesOf(decodeGames(await playShard({ engine, network, seed: 1, positions, nodes })));
}

test('a tiny training from nothing lowers both losses; cut off and run again, it writes the same weights', {
  timeout: 240_000,
}, async () => {
  const whole = train('whole');
  // The run holds out only a few games, which are too few to tell.
  const unseen = await examplesBy(whole.network, 3000, 100);
  const trainer = await Trainer.start(await compileTrainer(), 1);
  const [before, after] = [readFileSync(join(scratch, 'whole', '0000.network')), whole.network].map((network) => {
    trainer.network = network;
    return trainer.validate([unseen]);
  });
  expect(after.value).toBeLessThan(before.value * 0.9);
  expect(after.policy).toBeLessThan(before.policy * 0.9);

  expect(whole.report).toMatch(/Generation 1 after: value loss [\d.]+, policy loss .*Generation 1 is promoted/s);

  cpSync(join(scratch, 'whole'), join(scratch, 'cut'), { recursive: true });
  for (const name of ['0002.checkpoint', '0002-0007.games']) rmSync(join(scratch, 'cut', name));
  const resumed = train('cut');
  expect(resumed.report).not.toContain('Generation 1');
  expect(resumed.network.equals(whole.network)).toBe(true);
  const [checkpoint, again] = ['whole', 'cut'].map((name) => readFileSync(join(scratch, name, '0002.checkpoint')));
  expect(again.equals(checkpoint)).toBe(true);

  expect(runTraining('cut', '--from', NETWORK_FILE).stderr).toContain('began with another network');
  expect(train('cut', '--from', join(scratch, 'cut.bin')).network.equals(whole.network)).toBe(true);
  expect(runTraining('cut', '--from', 'README.md').stderr).toContain('--from README.md: a network has');
});

test('a generation that learns itself weaker is rejected, and the best network stands', () => {
  const { report, network } = train('spoilt', '--from', NETWORK_FILE, '--generations', '1', '--rate', '100000');
  expect(report).toMatch(/Generation 1 is rejected.*none was promoted/s);
  expect(network.equals(readFileSync(NETWORK_FILE))).toBe(true);
});

test('a run that was cut off in its first generation is not resumed from another network', () => {
  const start = join(scratch, 'early', '0000.network');
  cpSync(NETWORK_FILE, start);
  const { status, stderr } = runTraining('early');
  expect(stderr).toContain('began with another network');
  expect(status).toBe(2);
  expect(readFileSync(start).equals(readFileSync(NETWORK_FILE))).toBe(true);
});

describe('with the shipped network', async () => {
  const network = readFileSync(NETWORK_FILE);
  const trainer = await Trainer.start(await compileTrainer(), 1);
  trainer.network = network;

  test('the trainer writes back what it read', () => expect(network.equals(trainer.network)).toBe(true));

  test('the engine’s integers say what the trainer’s floats do', async () => {
    const examples = await examplesBy(network, 500, 200);
    const engine = await loadEngine();
    const agreements = [];
    for (const entry of examples.searched) {
      const { logit, policyLoss, policyMove } = trainer.runExample(examples, entry);
      if (policyLoss < 0) continue;
      const moves = [...examples.moves.subarray(entry - examples.plies[entry], entry)];
      const position = positionAfter(moves, 15, examples.isExact[entry] ? 'exact' : 'freestyle');
      const { point, score } = engine.predict(position, { seed: 0n, policyNoise: 0 });
      expect(Math.abs(winningChance(score) - 1 / (1 + Math.exp(-logit)))).toBeLessThan(0.02);
      agreements.push(point === policyMove);
    }
    expect(agreements.length).toBeGreaterThan(200);
    expect(new Set(examples.isExact)).toEqual(new Set([0, 1]));
    // Rounding decides between moves that are all but equal.
    expect(agreements.filter(Boolean).length / agreements.length).toBeGreaterThan(0.95);
  });
});

describe('stored games', () => {
  const number = fc.integer({ min: -32768, max: 32767 });
  const ply = fc.record({ move: number, best: number, score: number });
  const game = fc.record({
    plies: fc.array(ply),
    result: fc.constantFrom(-1, 0, 1),
    rule: fc.constantFrom('freestyle', 'exact'),
  });
  const records = fc.array(game, { minLength: 1 });

  test('read back as they were written, and are refused when cut short or of another version', () => {
    fc.assert(
      fc.property(records, fc.constantFrom(1, 2), (games, lost) => {
        const bytes = encodeGames(games);
        expect(decodeGames(bytes)).toEqual(games);
        expect(() => decodeGames(bytes.subarray(0, -lost))).toThrow('cut short');
        expect(() => decodeGames(bytes.with(0, 3))).toThrow('not games of format 1 or 2');
      }),
    );
  });

  test('of version 1 are free-style', () => {
    expect(decodeGames(new Uint8Array(Int16Array.of(1, 1, -1, 112, 113, 40).buffer))).toEqual([
      { result: -1, rule: 'freestyle', plies: [{ move: 112, best: 113, score: 40 }] },
    ]);
  });

  test('pass a result back through forced moves, partly through searched ones, and not through an exploring one', () => {
    const plies = [
      { move: 1, best: 2, score: 0 },
      { move: 3, best: 3, score: 0 },
      { move: 4, best: 4, score: NONE },
      { move: 5, best: 5, score: 29995 },
    ];
    expect(targetsOf({ plies, result: -1 })).toEqual([0.5, 0.85, 0, 1].map((chance) => expect.closeTo(chance, 6)));
  });
});

test('the tuner finds every parameter of the search, and rewrites only its number', () => {
  const source = readFileSync(PARAMETERS_FILE, 'utf8');
  const parameters = parseParameters(source);
  expect(parameters).toHaveLength(source.match(/^export /gm).length);
  expect(withParameters(source, parameters)).toBe(source);
  const moved = parameters.map((parameter) => ({ ...parameter, value: -parameter.step }));
  expect(parseParameters(withParameters(source, moved))).toEqual(moved);
});
