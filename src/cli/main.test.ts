// The built command, as a real process.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SENK, serve, start } from '../../tools/programs/senk.fixture.ts';
import { loadEngine } from '../engine/installed.ts';
import { LEVELS } from '../engine/levels.ts';
import { positionAfter } from '../rules/position.ts';
import { readServeSettings } from './serve-settings.ts';

const senk = (args, options = {}) => spawnSync(SENK[0], [SENK[1], ...args], { encoding: 'utf8', ...options });

test.each([
  [['dance'], 'unknown command "dance"'],
  [['constructor'], 'unknown command'],
  [['serve', '--port', 'abc'], '--port must be a whole number'],
  [['serve', '--port', '70000'], '--port must be a whole number'],
  [['serve', '--port'], '--port needs a value'],
  [['serve', '--colour'], 'unknown option "--colour"'],
  [['brain', '--level', '18'], 'or a rung from 1 to 17, not "18"'],
  [['brain', '--level', '0'], 'or a rung from 1 to 17'],
  [['brain', '--level', 'god'], '--level must be one of easy, normal, expert'],
  [['brain', '--seed', '-1'], '--seed must be a whole number'],
  [['bench', 'two\nlines'], 'unexpected argument'],
])('%j fails with one clear line', (args, message) => {
  const { status, stdout, stderr } = senk(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^senk: [^\n]+\n$/);
  expect(stderr).toContain(message);
});

test.each(['1', 'true', '127.0.0.1,', '10.0.0.0/33'])('SENK_TRUST_PROXY=%s is refused by name', (value) => {
  expect(() => readServeSettings([], { SENK_TRUST_PROXY: value })).toThrow('SENK_TRUST_PROXY must list addresses');
});

test('help and version', () => {
  expect(senk(['--help']).stdout).toMatch(/senk serve.*senk brain.*senk bench/s);
  expect(senk(['brain', '--help']).stdout).toContain('--level');
  expect(senk(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

// The count changes with any change to the search or the network, which then needs a match that supports it.
test('bench counts 948,894 nodes, on both builds', () => {
  const [simd, scalar] = ['simd', 'scalar'].map((target) => senk(['bench', '--variant', target]).stdout);
  expect(simd).toMatch(/^Nodes a second: [1-9]\d+$/m);
  for (const report of [simd, scalar]) expect(report).toMatch(/^Nodes: 948894$/m);
});

test('serve says where its data is, says when its port is taken, and ends cleanly when told to', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'senk-data-'));
  const env = { ...process.env, DATABASE_URL: '', SENK_DATA: '' };
  const server = await serve(SENK, { cwd: folder, env });
  const { port } = new URL(server.url);
  const second = senk(['serve', '--data', join(folder, 'other')], { env: { ...env, PORT: port, HOST: '127.0.0.1' } });
  expect(await server.read()).toMatch(/^Its data is in .*senk-data.senk\.db$/);
  expect(await server.stop()).toBe(0);
  expect(second.stderr).toBe(`senk: port ${port} is in use; choose another with --port\n`);
  rmSync(folder, { recursive: true });
});

describe('brain', () => {
  test.each([15, 20])('blocks a four on size %i, counting from the top left', (size) => {
    const edge = size - 1;
    const board = [0, 1, 2, 3].map((row) => `${edge},${row},2\r\n`).join('');
    const input = `info timeout_turn 0\r\nSTART ${size}\r\n\r\nBOARD\r\n${board}0,0,1\r\n2,5,1\r\n4,9,1\r\nDONE\r\n`;
    expect(senk(['brain'], { input })).toMatchObject({ status: 0, stdout: `OK\n${edge},4\n` });
  });

  test.each(['easy', 'normal', 'expert', '1', '9'])(
    'at level %s plays what the library plays for that seed',
    async (level) => {
      const brain = start([...SENK, 'brain', '--level', level, '--seed', '18446744073709551615']);
      brain.send('START 15\nTURN 7,7\n');
      const { point } = (await loadEngine()).play(positionAfter([112], 15), LEVELS[level - 1] ?? level, {
        seed: 2n ** 64n - 1n,
      });
      expect([await brain.read(), await brain.read()]).toEqual(['OK', `${point % 15},${Math.floor(point / 15)}`]);
      await brain.stop();
    },
  );

  test('reports depth, score and line for each best move, and yxstop ends an hour’s search with a move', async () => {
    const brain = start([...SENK, 'brain']);
    brain.send('start 15 15\nINFO rule 1\nINFO timeout_turn 3600000\nyxboard\n0,0,1\n2,1,2\ndone\nyxnbest 2\n');
    expect(await brain.read()).toBe('OK');
    for (const rank of [1, 2])
      expect(await brain.read()).toMatch(
        new RegExp(`^MESSAGE rank ${rank} depth \\d+ score -?\\d+ nodes \\d+ line( [a-o]\\d+){2,}$`),
      );
    const answer = async (lines) => {
      brain.send(lines);
      for (let line = await brain.read(); ; line = await brain.read()) if (!line.startsWith('MESSAGE')) return line;
    };
    expect(await answer('yxstop\n')).toMatch(/^\d+,\d+$/);
    expect(await answer('INFO max_node 20000\nSWAP2BOARD\n7,7\n0,0\n7,8\nDONE\n')).toBe('SWAP');
    expect(await answer('SWAP2BOARD\nDONE\n')).toMatch(/^(\d+,\d+ ){2}\d+,\d+$/);
    await brain.stop();
  });

  test.each([
    ['END', (brain) => brain.send('END\n')],
    ['the end of input', (brain) => brain.child.stdin.end()],
  ])('%s ends it in the middle of an hour’s search', async (_, end) => {
    const brain = start([...SENK, 'brain']);
    brain.send('START 20\nINFO timeout_turn 3600000\nTURN 7,7\n');
    expect(await brain.read()).toBe('OK');
    end(brain);
    expect(await brain.exited).toBe(0);
  });
});
