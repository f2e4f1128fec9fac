import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A bad network in front of a loopback port: every byte is late each way, and it can go down. */
export async function startProxy(port: number, delayMs: number) {
  const sockets = new Set<Socket>();
  /** Connections that a silent cut has swallowed. Neither end is told, and they never carry anything again. */
  const swallowed = new WeakSet<Socket>();
  let outage: 'reset' | 'silent' | undefined;
  let bytes = 0;

  const relay = (from: Socket, to: Socket) => {
    const later = (work: () => void) => setTimeout(() => swallowed.has(from) || work(), delayMs);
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
    const upstream = connect(port, '127.0.0.1');
    relay(client, upstream);
    relay(upstream, client);
    if (outage) swallowed.add(client).add(upstream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cut = (how: 'reset' | 'silent') => {
    outage = how;
    for (const socket of sockets) {
      swallowed.add(socket);
      if (how === 'reset') socket.destroy();
    }
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    bytes: () => bytes,
    cut,
    restore() {
      outage = undefined;
    },
    close() {
      cut('reset');
      server.close();
    },
  };
}
