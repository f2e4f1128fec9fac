import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { UsageError } from '../arguments/arguments.ts';
import { createApp } from '../server/app/app.ts';
import { openChannel } from '../server/operator/channel.ts';
import { serveMetrics } from '../server/operator/metrics.ts';
import { describeStorage } from '../server/platform/database/open.ts';
import { log, logFault } from '../server/platform/reporting/log.ts';
import { describeAddresses, urlOf } from './addresses.ts';
import { type Address, readServeSettings } from './serve-settings.ts';

/** Room for a crowd that reconnects at once. The system may allow less. */
const BACKLOG = 8192;
/** Whatever is still waiting by then, for a database that is away, loses nothing by being cut. */
const DRAIN_MS = 9000;

const portOf = (server: Server) => (server.address() as AddressInfo).port;

export async function run(args: string[]): Promise<void> {
  const { host, port, metrics, ...settings } = readServeSettings(args, process.env);
  // Left to itself, V8 may collect the whole heap every few seconds to keep it small, and each time every game waits.
  setFlagsFromString('--heap-growing-percent=200');
  // It would also take this thread from the games to do work that its helper thread can do.
  setFlagsFromString('--no-incremental-marking-task');
  const { storage, version, maxGames, maxSockets } = settings;
  const { app, services, start } = await createApp(settings);
  const metricsServer =
    metrics &&
    (await serveMetrics(services, metrics.host, metrics.port).catch(
      explain(metrics, '--metrics-port', 'SENK_METRICS_HOST'),
    ));
  await app.listen({ port, host, backlog: BACKLOG }).catch(explain({ host, port }, '--port', '--host'));
  await start();
  // Games matter more than the operator's commands, and on a full disk there may be no room for their socket.
  const closeChannel = 'folder' in storage && (await openChannel(services.store, storage.folder).catch(logFault));

  let isStopping = false;
  const stop = async (signal: string) => {
    if (isStopping) return;
    isStopping = true;
    log.info({ signal }, 'draining');
    setTimeout(() => process.exit(), DRAIN_MS).unref();
    if (closeChannel) await closeChannel().catch(logFault);
    metricsServer?.close().closeAllConnections();
    await app.close().catch(logFault);
    log.info('stopped');
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);

  console.log(describeAddresses(host, portOf(app.server), networkInterfaces()));
  console.log(`Its data is in ${describeStorage(storage)}`);
  if (metricsServer) console.log(`Its metrics are at ${urlOf(metrics.host, portOf(metricsServer))}/metrics`);
  log.info({ version, port: portOf(app.server), mostGames: maxGames, mostSockets: maxSockets }, 'serving');
}

const explain =
  ({ host, port }: Address, portSetting: string, hostSetting: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (error.code === 'EADDRINUSE') throw new UsageError(`port ${port} is in use; choose another with ${portSetting}`);
    if (error.code === 'EACCES')
      throw new UsageError(`this user may not open port ${port}; choose another with ${portSetting}`);
    if (error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo')
      throw new UsageError(
        `${JSON.stringify(host)} is not an address of this machine; choose another with ${hostSetting}`,
      );
    throw error;
  };
