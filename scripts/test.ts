import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { listSuites, type Outcome, runSuites, type Suite } from './suites.ts';

const LAST_OUTPUT_MS = 2000;

async function run({ name, command, runsInBackground }: Suite): Promise<Outcome> {
  const from = performance.now();
  if (!runsInBackground) console.log(`\n== ${name}`);
  const child = spawn(`${command} 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    output += chunk;
    if (!runsInBackground) process.stdout.write(chunk);
  });
  const closed = once(child, 'close');
  const [status] = await once(child, 'exit');
  // A process that the suite left behind would hold its output open.
  await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  if (runsInBackground) console.log(`\n== ${name}\n${output}`);
  console.log(`== ${name}: ${Math.round((performance.now() - from) / 1000)} s`);
  return { hasPassed: status === 0, output };
}

const { isGreen, summary } = await runSuites(listSuites(process.env), run, process.env.CI === 'true');
console.log(`\n${summary.join('\n')}`);
process.exitCode = isGreen ? 0 : 1;
