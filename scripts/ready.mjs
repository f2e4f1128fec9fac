// Makes a checkout ready to run: installs and builds, each only if what it depends on has changed.
// It is plain JavaScript because it runs before anything is installed.

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlinkTemporaryClone } from './git-install.mjs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Senk needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile() && !/\.(test|fixture)\.ts$/.test(path))
    .sort();

function step(label, stampFile, inputs, command) {
  const hash = createHash('sha256');
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  if (command) {
    console.error(`${label}…`);
    // Standard output stays clean for callers that read it, as `npm pack --json` does.
    const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
    if (status !== 0) process.exit(status ?? 1);
  }
  writeFileSync(stampFile, stamp);
}

unlinkTemporaryClone(process.env);

// As `prepare`, this follows an install that npm has just made, which must not be undone. The exception is a global
// install from a git URL, where npm brings no development dependencies.
const isInstalled = process.env.npm_lifecycle_event === 'prepare' && existsSync('node_modules/assemblyscript');
// The flags override what the outer npm passes down in the environment.
const flags = '--include=dev --ignore-scripts --no-audit --no-fund --global=false --location=project --dry-run=false';
step(
  'Installing',
  'node_modules/.senk-installed',
  ['package-lock.json'],
  isInstalled ? null : `npm ci ${flags} --prefix .`,
);

const sources = ['package-lock.json', 'tsconfig.base.json', ...['src', 'scripts', 'tools'].flatMap(filesIn)];
step('Building', 'dist/.senk-built', sources, `"${process.execPath}" --import tsx scripts/build.ts`);
