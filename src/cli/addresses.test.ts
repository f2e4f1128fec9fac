import { renderUnicodeCompact } from 'uqr';
import { expect, test } from 'vitest';
import { describeAddresses } from './addresses.ts';

const interfaces = {
  lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
  docker0: [{ address: '198.51.100.1', family: 'IPv4', internal: false }],
  wlan0: [{ address: '192.0.2.7', family: 'IPv4', internal: false }],
};

test('on loopback, only the address', () => {
  expect(describeAddresses('127.0.0.1', 3000, interfaces)).toBe('Senk is at http://127.0.0.1:3000');
  expect(describeAddresses('::1', 3000, interfaces)).toBe('Senk is at http://[::1]:3000');
});

test('on every interface, the local network’s address and its QR code', () => {
  const text = describeAddresses('0.0.0.0', 3000, interfaces);
  expect(text).toContain('On your local network: http://192.0.2.7:3000');
  expect(text).toContain(renderUnicodeCompact('http://192.0.2.7:3000', { border: 2 }));
});

test('with no network, it says so', () => {
  expect(describeAddresses('0.0.0.0', 3000, { lo: interfaces.lo })).toContain('on no network');
});
