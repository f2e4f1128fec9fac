import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A bad network in front of a loopback port or a Unix socket: every byte is late each way, and it can go down. */
export async function startProxy(target: number | string, firstDelayMs: number) {
  const sockets = new Set<Socket>();
  /** Connections that a silent cut has blackholed. Neither end is told, and they never carry anything again. */
  const blackholed = new WeakSet<Socket>();
  let outage: 'reset' | 'silent' | undefined;
  let delayMs = firstDelayMs;
  let bytes = 0;

  const relay = (from: Socket, to: Socket) => {
    // One after another, so that nothing overtakes when the delay shrinks.
    let queue: Promise<unknown> = Promise.resolve();
    const later = (work: () => void) => {
      const late = delayMs > 0 && new Promise((resolve) => setTimeout(resolve, delayMs));
      queue = queue.then(() => late).then(() => blackholed.has(from) || work());
    };
    sockets.add(from.setNoDelay());
    from.on('data', (chunk) =>
      later(() => {
        bytes += chunk.length;
        to.write(chunk);
      }),
    );
    from.on('error', () => {}).on('close', () => sockets.delete(from) && later(() => to.end()));
  };

  const server = createServer((client) => {
    if (outage === 'reset') return void client.destroy();
    const upstream = typeof target === 'number' ? connect(target, '127.0.0.1') : connect(target);
    relay(client, upstream);
    relay(upstream, client);
    if (outage) blackholed.add(client).add(upstream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cut = (how: 'reset' | 'silent') => {
    outage = how;
    for (const socket of sockets) {
      blackholed.add(socket);
      if (how === 'reset') socket.destroy();
    }
  };
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    bytes: () => bytes,
    cut,
    delay(ms: number) {
      delayMs = ms;
    },
    restore() {
      outage = undefined;
    },
    close() {
      cut('reset');
      server.close();
    },
  };
}

export type TcpProxy = Awaited<ReturnType<typeof startProxy>>;
