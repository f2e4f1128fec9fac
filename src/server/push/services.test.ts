import { expect, test } from 'vitest';
import { parseEndpoint, parsePushHosts } from './services.ts';

const hosts = parsePushHosts(' Push.example.org:443, *.example.net:8443,');

test.each([
  'https://fcm.googleapis.com/fcm/send/a',
  'https://updates.push.services.mozilla.com/wpush/v2/a',
  'https://web.push.apple.com/a',
  'https://wns2-bl2p.notify.windows.com/w/?token=a',
  'https://push.example.org/a',
  'https://a.example.net:8443/a',
])('%s is a known service', (url) => expect(parseEndpoint(url, hosts)).toBe(url));

test.each([
  'http://fcm.googleapis.com/a',
  'https://fcm.googleapis.com:8443/a',
  'https://fcm.googleapis.com.example.com/a',
  'https://fcm.googleapis.com@example.com/a',
  'https://example.com\\@fcm.googleapis.com/a',
  'https://user:secret@fcm.googleapis.com/a',
  'https://notpush.apple.com/a',
  'https://example.com/.push.apple.com',
  'https://a.example.net/a',
  'https://127.0.0.1/a',
  'fcm.googleapis.com',
])('%s is not', (url) => expect(parseEndpoint(url, hosts)).toBeUndefined());

test.each(['*', 'https://push.example.org', 'a b'])('the setting %j is refused', (text) =>
  expect(() => parsePushHosts(text)).toThrow(`not ${JSON.stringify(text)}`),
);
