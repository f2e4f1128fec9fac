// Installs the package outside the checkout, in each way that people do, and runs it there.

import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve, start } from '../tools/programs/senk.fixture.ts';
import { compileExamples, HAS_CHROMIUM, PRINTED, printInChromium } from './examples.fixture.ts';

const MINUTES = 60_000;
const folder = mkdtempSync(join(tmpdir(), 'senk-install-'));
const source = join(folder, 'source');

// As in a user's shell: none of what the outer npm and the test runner add.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV|VITEST|DATABASE_URL|SENK_)/.test(name),
  ),
);
env.PATH = env.PATH.split(':')
  .filter((entry) => !entry.includes('node_modules'))
  .join(':');
env.npm_config_prefer_offline = 'true';
const run = async (cwd, file, ...args) => (await promisify(execFile)(file, args, { cwd, env })).stdout;

beforeAll(async () => {
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(source, file));
  await run(source, 'git', 'init', '--quiet');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Copy');
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function expectServing(url) {
  const page = await (await fetch(`${url}/play/computer`)).text();
  const script = await (await fetch(url + /src="([^"]+\.js)"/.exec(page)[1])).text();
  expect(script).toContain('gridcell');
}

async function expectWorking(bin) {
  const server = await serve([join(bin, 'senk')], { cwd: folder, env });
  await expectServing(server.url).finally(server.stop);
  for (const command of [[join(bin, 'senk'), 'brain'], [join(bin, 'pbrain-senk')]]) {
    const brain = start(command, { cwd: folder, env });
    brain.send('START 15\nBEGIN\nEND\n');
    expect([await brain.read(), await brain.read(), await brain.exited]).toEqual(['OK', '7,7', 0]);
  }
}

// Installing and building from nothing is the last test's part, and CI's first step.
test('npm start serves a copy of the checkout', { timeout: 8 * MINUTES }, async () => {
  await run('.', 'cp', '-RP', 'node_modules', 'dist', source);
  const npm = start(['npm', 'start', '--silent'], {
    cwd: source,
    env: { ...env, PORT: '0', HOST: '127.0.0.1' },
    detached: true,
  });
  try {
    await expectServing(/http:\S+/.exec(await npm.read())[0]);
  } finally {
    process.kill(-npm.child.pid);
    await npm.exited;
  }
});

test('installed from npm pack, with no network and an empty cache', { timeout: 8 * MINUTES }, async () => {
  const tarball = (await run(source, 'npm', 'pack', '--silent', '--pack-destination', folder)).trim();
  const offline = ['--offline', '--cache', join(folder, 'empty')];
  await run(
    folder,
    'npm',
    'install',
    '--global',
    ...offline,
    '--prefix',
    join(folder, 'packed'),
    join(folder, tarball),
  );
  await expectWorking(join(folder, 'packed/bin'));
});

// A global install is a `node_modules` like any other, so its folder serves as the project.
const project = join(folder, 'packed/lib');

test("the library's examples type-check against that package, and print what they say in Node", async () => {
  expect(compileExamples(project)).toBe('');
  expect(PRINTED.length).toBeGreaterThan(10);
  expect((await run(project, process.execPath, 'main.js')).split('\n')).toEqual([...PRINTED, 'done', '']);
  const whole =
    "const senk = await import('senk'); console.log(await senk.bestMove(senk.newGame()), senk.readRecord.name)";
  expect(await run(project, process.execPath, '--input-type=module', '-e', whole)).toBe('h8 readRecord\n');
});

test.runIf(HAS_CHROMIUM)('and through Vite in Chromium', async () => {
  expect(await printInChromium(project)).toEqual([PRINTED, PRINTED]);
});

test('installed globally from a git URL, by the command in the manual', { timeout: 8 * MINUTES }, async () => {
  const [, words] = /^npm (install .*) git\+file:/m.exec(readFileSync('docs/commands.md', 'utf8'));
  const url = `git+${pathToFileURL(source)}`;
  // The first flag is npm 12's default, and the manual's must outrank it.
  await run(folder, 'npm', '--allow-git=none', ...words.split(' '), '--prefix', join(folder, 'cloned'), url);
  await expectWorking(join(folder, 'cloned/bin'));
});
