import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { listSuites, type Outcome, runSuites, type Suite } from './suites.ts';

async function run({ name, command, runsInBackground }: Suite): Promise<Outcome> {
  const from = performance.now();
  if (!runsInBackground) console.log(`\n== ${name}`);
  const child = spawn(`${command} 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    output += chunk;
    if (!runsInBackground) process.stdout.write(chunk);
  });
  const [status] = await once(child, 'close');
  if (runsInBackground) console.log(`\n== ${name}\n${output}`);
  console.log(`== ${name}: ${Math.round((performance.now() - from) / 1000)} s`);
  return { hasPassed: status === 0, output };
}

const { isGreen, summary } = await runSuites(listSuites(process.env), run, process.env.CI === 'true');
console.log(`\n${summary.join('\n')}`);
process.exitCode = isGreen ? 0 : 1;
