import { spawnSync } from 'node:child_process';
import { listSuites, runSuites, type Suite } from './suites.ts';

function run({ name, command }: Suite): boolean {
  console.log(`\n== ${name}`);
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

const { isGreen, summary } = runSuites(listSuites(process.env), run, process.env.CI === 'true');
console.log(`\n${summary.join('\n')}`);
process.exitCode = isGreen ? 0 : 1;
