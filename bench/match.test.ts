import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { installedBuild } from '../src/engine/installed.ts';
import { enginePath } from '../src/engine/wasm-target.ts';
import { gameOf } from '../src/rules/games.fixture.ts';
import { DEFAULT_BOOK, parseBook, readBook } from '../tools/games/book.ts';
import { splitCommand } from '../tools/match/command.ts';
import { describeMatch } from '../tools/match/report.ts';
import { playGame } from '../tools/match/runner.ts';
import { LLR_BOUND, logLikelihoodRatio, parseHypotheses } from '../tools/match/sprt.ts';
import { nodesIn } from '../tools/match/subprocess.ts';
import { SENK } from '../tools/programs/senk.fixture.ts';
import { seededRandom } from '../tools/random.ts';
import { estimateElo } from '../tools/statistics.ts';
import { beginnerPlayer } from './levels/beginner.ts';

const brain = (level) => `"${SENK[0]}" "${SENK[1]}" brain --level ${level} --seed 1`;
/** A program that accepts START, and runs `code` when it is asked for a move. */
const faulty = (code) =>
  `"${SENK[0]}" -e "process.stdin.on('data', (text) => { if (/START/.test(text)) console.log('OK'); if (/END/.test(text)) process.exit(); if (/DONE/.test(text)) { ${code} } })"`;

const ENGINE = `dist/${enginePath(await installedBuild(), 'simd')}`;
const match = (first, second, ...flags) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'bench/match.ts', '--first', first, '--second', second, ...flags], {
    encoding: 'utf8',
  });

test('a sequential test stops by itself, and passes the engine with more nodes', () => {
  const { stdout } = match(ENGINE, ENGINE, '--nodes', '3000', '--second-nodes', '50', '--sprt', '0,100');
  expect(stdout).toContain('SPRT of 100 Elo against 0: passed');
});

test.each([
  [`${ENGINE} nonsense=1`, 'the engine has no parameter "nonsense"'],
  [`${ENGINE} aspiration=wide`, 'aspiration needs a whole number'],
  [`${ENGINE} level=hard`, 'the levels are tipoul, easy, kabrit'],
  ['missing.wasm', 'missing.wasm'],
])('a compiled engine with a wrong setting ends the match with the cause (%#)', (first, cause) => {
  expect(match(first, ENGINE, '--nodes', '100')).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test('the sequential test seldom passes an equal engine, and seldom fails one that is as much stronger as asked', () => {
  const random = seededRandom(1);
  const passes = (score) => {
    const openings = [];
    for (;;) {
      openings.push([Number(random() < score), Number(random() < score)]);
      const ratio = logLikelihoodRatio(openings, parseHypotheses('0, 70'));
      if (Math.abs(ratio) >= LLR_BOUND) return ratio > 0;
    }
  };
  const share = (score) => Array.from({ length: 300 }, () => passes(score)).filter(Boolean).length / 300;
  expect(share(0.5)).toBeLessThan(0.08);
  expect(share(0.6)).toBeGreaterThan(0.92);
  expect(() => parseHypotheses('20,0')).toThrow('the lower first');
});

test('a program’s node count is read from its last message that has one', () => {
  expect(nodesIn(['MESSAGE nodes 12', 'MESSAGE Speed 687K | Node 116K | Time 170ms', 'DEBUG'])).toBe(116_000);
  expect(nodesIn(['MESSAGE hello'])).toBeUndefined();
});

test('a match plays each opening from both sides, and reports from the first program’s view', () => {
  const { status, stdout } = match(brain('expert'), brain('easy'), '--games', '2', '--ms', '30000');
  expect(status).toBe(0);
  expect(stdout).toContain('2 won, 0 drawn, 0 lost, 0 forfeited\nScore 100.0%');
});

test.each([
  [faulty("console.log('7,7')"), 'played 7,7: occupied', 30_000],
  [faulty("console.log('15,0')"), 'played 15,0: off-board', 30_000],
  [faulty("console.log('ERROR no')"), 'answered "ERROR no"', 30_000],
  [faulty('process.exit(1)'), 'exited', 30_000],
  [faulty(''), 'gave no answer in 50 ms', 50],
  ['./no-such-program', /could not start|exited/, 30_000],
])('a faulty program forfeits, which is no win (%#)', async (command, cause, moveMs) => {
  const limits = { moveMs, matchMs: 0, nodes: 0, graceMs: 0, pauseMs: 0 };
  const configs = { x: { command: brain('easy'), ...limits }, o: { command, ...limits } };
  const played = await playGame(configs, gameOf('h8'), 1);
  expect(played.forfeit).toEqual({ side: 'o', cause: expect.stringMatching(cause) });
  expect(describeMatch([{ ...played, pair: 0, first: 'x' }])).toContain('0 won, 0 drawn, 0 lost, 1 forfeited');
});

test('Elo and its margin', () => {
  // 75 wins in 100 independent games: Wilson's interval is 65.7% to 82.5%.
  const { elo, low, high } = estimateElo(Array.from({ length: 100 }, (_, game) => [Number(game < 75)]));
  expect([elo, low, high].map(Math.round)).toEqual([191, 113, 269]);
  const sweep = estimateElo(Array(10).fill([1, 1]));
  expect([sweep.elo, Math.round(sweep.low)]).toEqual([Infinity, 166]);
});

test('a command splits at spaces outside quotes', () => {
  expect(splitCommand(` "my dir/a" --b='c d'  e`)).toEqual(['my dir/a', '--b=c d', 'e']);
});

describe('openings', () => {
  test.each([Buffer.from('\uFEFF# mine\r\nH8 I9\r\n\r\na1 # corner'), Buffer.from('\uFEFFh8i9\ra1\r', 'utf16le')])(
    'read the same however they were saved (%#)',
    (bytes) => expect(parseBook(bytes, 15)).toEqual([gameOf('h8i9'), gameOf('a1')]),
  );

  test('a bad one is named by its line', () => {
    expect(() => parseBook(Buffer.from('h8\nh8h8'), 15)).toThrow('line 2 of the openings: move 2 is not legal');
  });

  test('the project’s own are legal', async () => expect(await readBook(DEFAULT_BOOK, 15)).toHaveLength(600));
});

test('the scripted beginner takes a five, blocks a four, and blocks about two open threes in three', () => {
  const beginner = beginnerPlayer(1);
  const share = (pos, wanted) =>
    Array.from({ length: 300 }, () => beginner(gameOf(pos))).filter((point) => gameOf(wanted).moves.includes(point))
      .length / 300;
  expect(share('h8a1i8a2j8a3k8a4', 'g8l8')).toBe(1);
  expect(share('h8a1i9a2m1a3o7a4', 'a5')).toBe(1);
  expect(share('h8a1i8a3j8', 'g8k8')).toBeCloseTo(2 / 3, 1);
});
