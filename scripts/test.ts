import { spawnSync } from 'node:child_process';
import { listSuites, runSuites, type Suite } from './suites.ts';

function run({ name, command }: Suite): boolean {
  console.log(`\n== ${name}`);
  const from = performance.now();
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  console.log(`== ${name}: ${Math.round((performance.now() - from) / 1000)} s`);
  return status === 0;
}

const { isGreen, summary } = runSuites(listSuites(process.env), run, process.env.CI === 'true');
console.log(`\n${summary.join('\n')}`);
process.exitCode = isGreen ? 0 : 1;
