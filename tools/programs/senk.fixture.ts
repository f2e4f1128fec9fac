import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const SENK = [process.execPath, resolve('dist/cli/senk.js')];

/** A running program, read a line at a time. */
export function start([file, ...args], options = {}) {
  const child = spawn(file, args, { stdio: ['pipe', 'pipe', 'inherit'], ...options });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = once(child, 'exit').then(([code]) => code);
  return {
    child,
    exited,
    send: (text) => child.stdin.write(text),
    read: async () => (await lines.next()).value,
    stop: () => {
      child.kill();
      return exited;
    },
  };
}

/** `senk serve` on a free port of the loopback address. */
export async function serve(senk = SENK, options = {}) {
  const server = start([...senk, 'serve', '--port', '0', '--host', '127.0.0.1'], options);
  const [url] = /http:\S+/.exec(await server.read());
  return { ...server, url };
}
