// Where the phones in the room can reach this machine.

import type { AddressInfo } from 'node:net';
import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import * as z from 'zod';
import { type Api, responses } from './api.ts';

/** Bridges and tunnels, which a phone in the same room cannot reach. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|tun|utun|tailscale|vEthernet)/;
const LOOPBACK = /^(::1$|(::ffff:)?127\.)/;

/** Those on which a server that listens on `host` answers, the likeliest first. */
export const networkAddresses = (host: string, interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string[] =>
  Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL.test(a)) - Number(VIRTUAL.test(b)))
    .flatMap(([, addresses = []]) => addresses)
    .filter(
      ({ internal, family, address }) => !internal && family === 'IPv4' && ['0.0.0.0', '::', address].includes(host),
    )
    .map(({ address }) => address);

export function addressRoutes(api: Api): void {
  api.get(
    '/api/addresses',
    {
      schema: {
        summary: "The site's origins on the local network. Only a browser on the server's own machine is told",
        response: responses(z.object({ origins: z.array(z.string()) })),
      },
    },
    ({ socket, hostname, headers }) => {
      const isProxied = 'x-forwarded-for' in headers || 'forwarded' in headers;
      const isOwnMachine =
        LOOPBACK.test(socket.remoteAddress ?? '') && /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname);
      const { address, port } = api.server.address() as AddressInfo;
      const hosts = isOwnMachine && !isProxied ? networkAddresses(address, networkInterfaces()) : [];
      return { origins: hosts.map((host) => `http://${host}:${port}`) };
    },
  );
}
