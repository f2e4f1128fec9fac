import type { NetworkInterfaceInfo } from 'node:os';
import { renderUnicodeCompact } from 'uqr';
import { networkAddresses } from '../server/platform/http/addresses.ts';

export const urlOf = (host: string, port: number): string =>
  `http://${host.includes(':') ? `[${host}]` : host}:${port}`;

/** What `senk serve` prints: where to open the game, and a QR code where phones can reach it. */
export function describeAddresses(host: string, port: number, interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string {
  const url = (name: string) => urlOf(name, port);
  const isEverywhere = host === '0.0.0.0' || host === '::';
  const lines = [`Senk is at ${url(isEverywhere ? 'localhost' : host)}`];
  const reachable = networkAddresses(host, interfaces).map(url);
  const [first] = reachable;
  if (first) {
    lines.push(...reachable.map((address) => `On your local network: ${address}`));
    lines.push(renderUnicodeCompact(first, { border: 2 }));
    lines.push('Over plain HTTP, browsers allow neither offline use nor installing. Everything else works.');
  } else if (isEverywhere) {
    lines.push('This machine is on no network, so other devices cannot reach it.');
  }
  return lines.join('\n');
}
