// Where push messages may go. A subscription's address comes from a user, who must not choose whom the server calls.

import { UsageError } from '../../arguments/arguments.ts';

/** Those of Chrome and Chromium, Firefox, Safari and Edge. `*.` stands for any subdomain. */
const KNOWN_HOSTS = [
  'fcm.googleapis.com',
  'jmt17.google.com',
  'updates.push.services.mozilla.com',
  '*.push.apple.com',
  '*.notify.windows.com',
];

/** The known hosts, and those that the operator lists. */
export function parsePushHosts(listed = ''): string[] {
  const more = listed.split(',').flatMap((host) => host.trim().toLowerCase().replace(/:443$/, '') || []);
  const bad = more.find((host) => !/^(\*\.)?[a-z\d]([a-z\d.-]*[a-z\d])?(:\d{1,5})?$/.test(host));
  if (bad)
    throw new UsageError(
      `SENK_PUSH_HOSTS must list hosts such as push.example.org,*.example.net:8443, not ${JSON.stringify(bad)}`,
    );
  return [...KNOWN_HOSTS, ...more];
}

/** The address in the form that is stored and called, or undefined if nothing may be sent there. */
export function parseEndpoint(text: string, hosts: readonly string[]): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, username, password, host, href } = new URL(text);
  const isKnown = hosts.some((known) => (known.startsWith('*.') ? host.endsWith(known.slice(1)) : host === known));
  return protocol === 'https:' && !username && !password && isKnown ? href : undefined;
}
