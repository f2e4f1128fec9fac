import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { listSuites, runSuites, type Suite } from './suites.ts';

async function run({ name, command, runsInBackground }: Suite): Promise<boolean> {
  const from = performance.now();
  if (!runsInBackground) console.log(`\n== ${name}`);
  const child = spawn(`${command} 2>&1`, {
    shell: true,
    stdio: ['ignore', runsInBackground ? 'pipe' : 'inherit', 'inherit'],
  });
  const [output, [status]] = await Promise.all([child.stdout && text(child.stdout), once(child, 'close')]);
  if (runsInBackground) console.log(`\n== ${name}\n${output}`);
  console.log(`== ${name}: ${Math.round((performance.now() - from) / 1000)} s`);
  return status === 0;
}

const { isGreen, summary } = await runSuites(listSuites(process.env), run, process.env.CI === 'true');
console.log(`\n${summary.join('\n')}`);
process.exitCode = isGreen ? 0 : 1;
