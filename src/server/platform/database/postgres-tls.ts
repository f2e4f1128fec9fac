// TLS for PostgreSQL, with the meanings that libpq, and so psql, gives to a URL. pg reads `require` as `verify-full`.
// Its `uselibpqcompat` knows neither `allow` nor the variables, and never falls back under `prefer`.

import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate } from 'node:tls';

/** As pg's `ssl` setting: false for a connection without TLS. */
export type Tls = ConnectionOptions | false;

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
/** pg's own parameter `ssl`, as an sslmode. */
const SSL_VALUES = new Map([
  ['1', 'verify-full'],
  ['0', 'disable'],
  ['false', 'disable'],
  ['no-verify', 'no-verify'],
]);

const isAboutTls = (parameter: string) => /^(ssl|uselibpqcompat)/.test(parameter);

/** Takes the TLS parameters out of a URL, since pg would let them outrank its `ssl` setting. */
export function splitUrl(url: string): { address: string; parameters: URLSearchParams } {
  const [, base = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const pairs = query.split('&');
  const others = pairs.filter((pair) => !isAboutTls(pair)).join('&');
  // Reversed, because the last of a repeated parameter counts.
  const parameters = new URLSearchParams(pairs.filter(isAboutTls).reverse().join('&'));
  return { address: others ? `${base}?${others}` : base, parameters };
}

const acceptAnyName = () => undefined;

/** Unlike Node, libpq finds an IP address in the common name, if the certificate lists no addresses. */
function checkName(host: string, certificate: PeerCertificate): Error | undefined {
  const isCommonName = certificate.subject?.CN === host && !certificate.subjectaltname?.includes('IP Address:');
  return isIP(host) && isCommonName ? undefined : checkServerIdentity(host, certificate);
}

function modeIn(parameters: URLSearchParams, env: NodeJS.ProcessEnv): string {
  const ssl = parameters.get('ssl');
  const stated = parameters.get('sslmode') || (ssl && (SSL_VALUES.get(ssl) ?? 'require')) || env.PGSSLMODE;
  if (stated) return stated;
  if ((parameters.get('sslrootcert') || env.PGSSLROOTCERT) === 'system') return 'verify-full';
  // Stricter than libpq: a URL that names a certificate never falls back to no TLS.
  const needsTls = parameters.has('sslrootcert') || parameters.has('sslcert');
  return needsTls || parameters.get('sslnegotiation') === 'direct' ? 'require' : 'prefer';
}

export interface TlsPlan {
  /** What to try, in order. */
  readonly attempts: readonly [Tls, ...Tls[]];
  /** What is wrong with the settings, to be said if no attempt succeeds. */
  readonly advice?: string | undefined;
}

/** Reads the certificates that the parameters, the variables or libpq's defaults name. */
export function planTls(parameters: URLSearchParams, env: NodeJS.ProcessEnv): TlsPlan {
  const mode = modeIn(parameters, env);
  if (mode === 'disable') return { attempts: [false] };

  const folder = env.APPDATA ? join(env.APPDATA, 'postgresql') : join(env.HOME || homedir(), '.postgresql');
  const pathOf = (name: string, file: string) =>
    parameters.get(name) || env[`PG${name.toUpperCase()}`] || join(folder, file);
  const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
  const rootFile = pathOf('sslrootcert', 'root.crt');
  const ca = rootFile === 'system' || mode === 'no-verify' ? undefined : read(rootFile);
  const cert = read(pathOf('sslcert', 'postgresql.crt'));

  const isKnown = MODES.includes(mode) || mode === 'no-verify';
  const mustVerify = !isKnown || mode.startsWith('verify-') || rootFile === 'system';
  const lacksRoot = mustVerify && ca === undefined && rootFile !== 'system';
  if (lacksRoot && parameters.get('sslrootcert')) throw new Error(`there is no file ${rootFile}, named by sslrootcert`);
  const tls: ConnectionOptions = {
    ca,
    crl: ca && read(pathOf('sslcrl', 'root.crl')),
    cert,
    key: cert && read(pathOf('sslkey', 'postgresql.key')),
    passphrase: parameters.get('sslpassword') ?? undefined,
    rejectUnauthorized: mustVerify || ca !== undefined,
    // Without a root certificate Node trusts the public authorities, whose signature proves nothing but the name.
    checkServerIdentity: ca && isKnown && mode !== 'verify-full' ? acceptAnyName : checkName,
  };
  if (!isKnown) return { attempts: [tls], advice: `sslmode is one of ${MODES.join(', ')}` };
  if (lacksRoot) return { attempts: [tls], advice: 'name a private root certificate with sslrootcert' };
  if (mustVerify) return { attempts: [tls] };
  return { attempts: mode === 'allow' ? [false, tls] : mode === 'prefer' ? [tls, false] : [tls] };
}
