import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { createApp } from '../server/app.ts';
import { describeAddresses } from './addresses.ts';
import { readFlags, UsageError, wholeNumber } from './arguments.ts';

export async function run(args: string[]): Promise<void> {
  const flags = readFlags(args, ['port', 'host', 'data', 'database-url']);
  const { env } = process;
  const port = Number(wholeNumber(flags.port ? '--port' : 'PORT', flags.port ?? (env.PORT || '3000'), 0, 65535));
  const host = flags.host ?? (env.HOST || '127.0.0.1');
  if (flags.data ?? flags['database-url']) {
    console.error('senk: games are kept on each device, so this server stores nothing in its data folder or database');
  }

  const app = await createApp(dirname(createRequire(import.meta.url).resolve('#dist/web/index.html')));
  await app.listen({ port, host }).catch((error: NodeJS.ErrnoException) => {
    throw explainListenError(error, host, port);
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void app.close());
  console.log(describeAddresses(host, (app.server.address() as AddressInfo).port, networkInterfaces()));
}

function explainListenError(error: NodeJS.ErrnoException, host: string, port: number): Error {
  if (error.code === 'EADDRINUSE') return new UsageError(`port ${port} is in use; choose another with --port`);
  if (error.code === 'EACCES') return new UsageError(`this user may not open port ${port}; choose another with --port`);
  if (error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo') {
    return new UsageError(`${JSON.stringify(host)} is not an address of this machine; choose another with --host`);
  }
  return error;
}
