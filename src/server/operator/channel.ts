// How the operator's commands reach a server that holds a SQLite file: a Unix socket beside the file, in a folder that
// only the server's own user can enter. Each request and each answer is one line of JSON.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { sql } from 'kysely';
import * as z from 'zod';
import { setAutoCheckpoint } from '../platform/database/sqlite.ts';
import type { Store } from '../platform/database/store.ts';
import { log, logFault } from '../platform/reporting/log.ts';
import { logUnlessRefused } from '../platform/reporting/refused.ts';
import { accountCommand, runAccountCommand } from './account-commands.ts';

const SOCKET = 'senk.sock';
/** The shortest limit on a socket's path among the systems that Node runs on. */
const MAX_PATH_BYTES = 103;
const TIMEOUT_SECONDS = 30;
/** The write-ahead log grows for as long as the file is held, so a backup that is stuck is cut off. */
const HOLD_MINUTES = 10;

/** After `hold`, and for as long as the connection lasts, the file does not change and its write-ahead log only grows. */
const request = z.union([accountCommand, z.object({ type: z.literal('hold') })]);
type Request = z.infer<typeof request>;
type Answer = { readonly done: string } | { readonly failure: string };

const socketFolderOf = (folder: string) => join(resolve(folder), 'operator');

/** `use` must bind or connect before it returns, as Node's `listen` and `connect` do. */
function atSocket<Result>(folder: string, use: (path: string) => Result): Result {
  const socketFolder = socketFolderOf(folder);
  // By default only its maker and the administrators can write to a pipe.
  if (process.platform === 'win32')
    return use(`\\\\.\\pipe\\senk-${createHash('sha256').update(socketFolder).digest('hex')}`);
  if (Buffer.byteLength(join(socketFolder, SOCKET)) <= MAX_PATH_BYTES) return use(join(socketFolder, SOCKET));
  const before = process.cwd();
  process.chdir(socketFolder);
  try {
    return use(SOCKET);
  } finally {
    process.chdir(before);
  }
}

/** Call once the SQLite file is held, which shows that any socket there is left over. The result closes the channel. */
export async function openChannel(store: Store, folder: string): Promise<() => Promise<void>> {
  const connections = new Set<Socket>();
  const holders = new Set<Socket>();
  let checkpointed: Promise<unknown> | undefined;

  async function answer(socket: Socket, sent: Request): Promise<string> {
    if (sent.type !== 'hold') {
      const done = await runAccountCommand(store, sent);
      log.info({ order: sent.type }, done);
      return done;
    }
    holders.add(socket.setTimeout(HOLD_MINUTES * 60_000, () => socket.destroy()));
    // The checkpoint empties the log. On a full disk it fails, and the log then stays whole, to be copied with the file.
    const checkpoint = () => sql`pragma wal_checkpoint(truncate)`.execute(store.db).catch(logFault);
    checkpointed ??= setAutoCheckpoint(store.db, false).then(checkpoint);
    await checkpointed;
    return 'held';
  }

  const server = createServer(async (socket) => {
    connections.add(socket);
    socket.on('error', () => {});
    socket.on('close', () => {
      if (!connections.delete(socket) || !holders.delete(socket) || holders.size > 0) return;
      checkpointed = undefined;
      setAutoCheckpoint(store.db, true).catch(logFault);
    });
    try {
      for await (const line of createInterface({ input: socket })) {
        const reply: Answer = await answer(socket, request.parse(JSON.parse(line))).then(
          (done) => ({ done }),
          (error: Error) => {
            logUnlessRefused(error);
            return { failure: error.message };
          },
        );
        socket.write(`${JSON.stringify(reply)}\n`);
      }
    } catch {
      socket.destroy();
    }
  });

  const socketFolder = socketFolderOf(folder);
  mkdirSync(socketFolder, { recursive: true, mode: 0o700 });
  chmodSync(socketFolder, 0o700);
  rmSync(join(socketFolder, SOCKET), { force: true });
  await once(
    atSocket(folder, (path) => server.listen(path)),
    'listening',
  );
  return async () => {
    const open = [...connections];
    connections.clear();
    for (const socket of open) socket.destroy();
    server.close();
    rmSync(join(socketFolder, SOCKET), { force: true });
    if (readdirSync(socketFolder).length === 0) rmdirSync(socketFolder);
  };
}

export interface Channel {
  ask(sent: Request): Promise<string>;
  close(): void;
}

/** Undefined if no server is running on the folder. */
export async function connectToServer(folder: string): Promise<Channel | undefined> {
  let socket: Socket;
  try {
    socket = atSocket(folder, (path) => connect(path));
    await once(socket, 'connect');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ECONNREFUSED' || code === 'ENOTDIR') return undefined;
    throw code === 'EACCES' ? new Error(`only the user who runs the server may use ${resolve(folder)}`) : error;
  }
  const reader = createInterface({ input: socket.on('error', () => {}) });
  const lines = reader[Symbol.asyncIterator]();
  return {
    async ask(sent) {
      socket.write(`${JSON.stringify(sent)}\n`);
      let failure = `the server stopped before it had answered, or a backup took over ${HOLD_MINUTES} minutes, or the server is an older Senk and needs a restart`;
      const timer = setTimeout(() => {
        failure = `the server has not answered in ${TIMEOUT_SECONDS} s; if it is suspended, it may yet do this when it resumes`;
        reader.close();
      }, TIMEOUT_SECONDS * 1000);
      const { value } = await lines.next().catch(() => ({ value: undefined }));
      clearTimeout(timer);
      const reply: Answer = value ? JSON.parse(value) : { failure };
      if ('failure' in reply) throw new Error(reply.failure);
      return reply.done;
    },
    close: () => socket.destroy(),
  };
}
