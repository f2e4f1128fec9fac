// The site that the faults happen to. Each process has a network to its players, and one to PostgreSQL.

import type { Storage } from '../../src/server/platform/database/open.ts';
import { postgresSocket } from '../../tools/programs/postgres.ts';
import { type ServerProcess, startSenk } from '../../tools/site/process.ts';
import { type Network, startProxy } from '../../tools/site/proxy.ts';
import type { Postgres } from '../../tools/site/storage.ts';

export interface Member {
  server: ServerProcess;
  readonly front: Network;
  readonly back: Network | undefined;
  restart(): Promise<void>;
}

export async function startMember(storage: Storage, postgres: Postgres | undefined): Promise<Member> {
  const back = postgres && (await startProxy(postgresSocket(postgres.folder), 0));
  const own = back ? { url: `postgres://senk@127.0.0.1:${back.port}/postgres` } : storage;
  const start = (port: number) => startSenk(own, port, { SENK_LOG: process.env.SENK_LOG ?? 'silent' });
  const server = await start(0);
  const member: Member = {
    server,
    front: await startProxy(server.port, 0),
    back,
    async restart() {
      member.server = await start(server.port);
    },
  };
  return member;
}

export async function stopMember({ server, front, back }: Member): Promise<void> {
  await server.stop();
  front.close();
  back?.close();
}
