// The site that the faults happen to. Each process has a network to its players, and one to PostgreSQL.

import type { Storage } from '../../src/server/platform/database/open.ts';
import { postgresSocket } from '../../tools/programs/postgres.ts';
import { type ServerProcess, startSenk } from '../../tools/site/process.ts';
import { startProxy, type TcpProxy } from '../../tools/site/proxy.ts';
import type { Postgres } from '../../tools/site/storage.ts';

export interface ClusterNode {
  server: ServerProcess;
  readonly clientProxy: TcpProxy;
  readonly databaseProxy: TcpProxy | undefined;
  restart(): Promise<void>;
}

export async function startNode(storage: Storage, postgres: Postgres | undefined): Promise<ClusterNode> {
  const databaseProxy = postgres && (await startProxy(postgresSocket(postgres.folder), 0));
  const own = databaseProxy ? { url: `postgres://senk@127.0.0.1:${databaseProxy.port}/postgres` } : storage;
  const start = (port: number) => startSenk(own, port, { SENK_LOG: process.env.SENK_LOG ?? 'silent' });
  const server = await start(0);
  const node: ClusterNode = {
    server,
    clientProxy: await startProxy(server.port, 0),
    databaseProxy,
    async restart() {
      node.server = await start(server.port);
    },
  };
  return node;
}

export async function stopNode({ server, clientProxy, databaseProxy }: ClusterNode): Promise<void> {
  await server.stop();
  clientProxy.close();
  databaseProxy?.close();
}
