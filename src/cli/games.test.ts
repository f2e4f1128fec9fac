// `senk solve` and `senk convert`, as a shell runs them.

import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { SENK } from '../../tools/programs/senk.fixture.ts';
import { gameOf } from '../rules/games.fixture.ts';

const senk = (args, input = '') => spawnSync(SENK[0], [SENK[1], ...args], { input, encoding: 'utf8' });
const BY_FOURS = 'h8f8j7i6j9j10k8h7l7i10j5i8k7i7i9h10';

describe('solve', () => {
  test('gives a line that runs to the five', () => {
    const { result, line } = JSON.parse(senk(['solve', '--json', BY_FOURS, '--ms', '60000']).stdout);
    expect([result, gameOf(BY_FOURS + line.join('')).outcome]).toEqual(['win', { winner: 'x', reason: 'five' }]);
    expect(senk(['solve', 'H8 A1', 'i8', 'c1 j8 o1']).stdout).toMatch(/^win: X wins in 2: [a-z]8 /);
  });

  test('out of time says "not found", and never that there is none', () => {
    expect(JSON.parse(senk(['solve', 'h8i9', '--ms', '0', '--json']).stdout)).toEqual({ result: 'unknown', line: [] });
    expect(senk(['solve', '', '--ms', '20'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^unknown: .*not found/),
    });
  });
});

test('convert writes the game to standard output, and its notices to standard error', () => {
  const sgf = senk(['convert', '-', '--to', 'SGF'], 'h8a1i8a2j8a3k8a4l8a5');
  expect(sgf.stderr).toMatch(/^senk: .*at move 9, so the rest is left out\n$/);
  const psq = senk(['convert', '--to', 'psq', '-'], sgf.stdout);
  expect(psq.stdout).toMatch(/^Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n1,15,0\r\n/);
  expect(senk(['convert', '-', '--to=pos'], psq.stdout)).toMatchObject({
    status: 0,
    stdout: 'h8a1i8a2j8a3k8a4l8\n',
    stderr: '',
  });
});

test('--rule is the rule of a position that states none', () => {
  const solved = (rule) =>
    JSON.parse(senk(['solve', 'a1o1b1o3c1o5e1o7f1o9', '--json', '--ms', '50', '--rule', rule]).stdout).line;
  expect(solved('freestyle')).toEqual(['d1']);
  expect(solved('exact')).not.toEqual(['d1']);
});

test('--game picks a game, or all of them, and names one that cannot be read', () => {
  const convert = (...args) => senk(['convert', '-', ...args], 'h8i9f6\na1a1\nc3m13d4\n');
  expect(convert('--to', 'pos', '--game', '3')).toMatchObject({ status: 0, stdout: 'c3m13d4\n', stderr: '' });
  const all = convert('--to', 'sgf', '--game', 'all', '--rule', 'exact');
  expect([all.status, all.stdout.match(/RU\[1\]/g).length]).toEqual([2, 2]);
  expect(all.stderr).toMatch(/^senk: game 2: move 2, "a1".*\n.*1 of its 3 games could not be written\n$/);
  expect(convert('--to', 'pos', '--game', '4').stderr).toContain('there is no game 4; it holds 3');
});

test('convert names a doubtful encoding, and --encoding gives the names', () => {
  const file = Buffer.from('(;PB[Jòj];B[hh])', 'latin1');
  expect(senk(['convert', '-', '--to', 'pos'], file)).toMatchObject({
    status: 0,
    stdout: 'h8\n',
    stderr: expect.stringMatching(/^senk: .*--encoding/),
  });
  expect(senk(['convert', '-', '--to', 'sgf', '--encoding', 'Latin1'], file)).toMatchObject({
    stdout: expect.stringContaining('PB[Jòj]'),
    stderr: '',
  });
});

test.each([
  [['solve'], 'give a position'],
  [['solve', 'aaa'], 'move 1, "aaa", is not a point'],
  [['solve', 'h8i9h8'], 'move 3, "h8", is on an occupied point'],
  [['solve', 'h8a1i8a2j8a3k8a4l8'], 'the game is over'],
  [['solve', 'h8', '--ms', 'soon'], '--ms must be a whole number'],
  [['solve', 'h8', '--json=1'], '--json takes no value'],
  [['convert', '-'], 'name a format'],
  [['convert', '-', '--to', 'pgn'], '--to must be one of pos, psq, sgf'],
  [['convert', '-', '--to', 'pos'], 'there is no game in it'],
  [['convert', 'no\nsuch', '--to', 'pos'], 'there is no such file'],
  [['convert', '-', '--to', 'pos', '--encoding', 'klingon'], '--encoding must name an encoding'],
  [['convert', 'src/web/public/icons/icon-192.png', '--to', 'pos'], 'its format is not read'],
  [['convert', 'src', '--to', 'pos'], 'it is a folder'],
  [['convert', '/dev/zero', '--to', 'pos'], 'larger than 5 MB'],
])('senk %j is refused in one line: %s', (args, cause) => {
  const { status, stdout, stderr } = senk(args);
  expect([status, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringContaining(cause), '']]);
});
