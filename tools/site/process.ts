// A server in a process of its own, on loopback. Its costs are read from Linux's /proc.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Storage } from '../../src/server/platform/database/open.ts';

/** The unit of /proc's CPU times. */
const TICK_MS = 10;

function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
}

export type ServerProcess = Awaited<ReturnType<typeof startProcess>>;

/** Runs Node as `npm start` does, and resolves once the program has printed its address. */
export async function startProcess(args: readonly string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, ['--v8-pool-size=0', ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  const exited = once(child, 'exit').then(() => void process.off('exit', kill));
  const { value = '' } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  const port = Number(/http:\S+:(\d+)/.exec(value)?.[1]);
  const { pid = 0 } = child;
  if (!port) throw new Error(`${args.join(' ')} did not start; has npm run build been run?`);
  const megabytes = (field: string) =>
    (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
  return {
    port,
    cpuMs: () => cpuMsOf(pid),
    residentMb: () => megabytes('VmRSS'),
    peakMb: () => megabytes('VmHWM'),
    isRunning: () => child.exitCode === null && child.signalCode === null,
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
  };
}

/** `checkout` is a folder in which Senk has been built. */
export function startSenk(
  storage: Storage,
  port = 0,
  env: NodeJS.ProcessEnv = {},
  checkout = '.',
): Promise<ServerProcess> {
  const place = 'url' in storage ? { DATABASE_URL: storage.url } : { DATABASE_URL: '', SENK_DATA: storage.folder };
  return startProcess([join(checkout, 'dist/cli/senk.js'), 'serve', '--host', '127.0.0.1', '--port', String(port)], {
    SENK_RATE_LIMITS: 'off',
    SENK_LOG: 'warn',
    ...place,
    ...env,
  });
}
