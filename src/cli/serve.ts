import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { createApp } from '../server/app.ts';
import { describeStorage } from '../server/database/open.ts';
import { describeAddresses } from './addresses.ts';
import { UsageError } from './arguments.ts';
import { readServeSettings } from './serve-settings.ts';

export async function run(args: string[]): Promise<void> {
  const { host, port, ...settings } = readServeSettings(args, process.env);
  const app = await createApp(settings);
  await app.listen({ port, host }).catch((error: NodeJS.ErrnoException) => {
    throw explainListenError(error, host, port);
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void app.close());
  console.log(describeAddresses(host, (app.server.address() as AddressInfo).port, networkInterfaces()));
  console.log(`Its data is in ${describeStorage(settings.storage)}`);
}

function explainListenError(error: NodeJS.ErrnoException, host: string, port: number): Error {
  if (error.code === 'EADDRINUSE') return new UsageError(`port ${port} is in use; choose another with --port`);
  if (error.code === 'EACCES') return new UsageError(`this user may not open port ${port}; choose another with --port`);
  if (error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo') {
    return new UsageError(`${JSON.stringify(host)} is not an address of this machine; choose another with --host`);
  }
  return error;
}
