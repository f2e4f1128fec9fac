import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { dirname } from 'node:path';
import { oneOf, readFlags, UsageError, wholeNumber } from '../arguments/arguments.ts';
import { DEFAULT_TIMEOUTS } from '../online/fair-play.ts';
import type { Settings } from '../server/app/settings.ts';
import { LIMITS } from '../server/platform/limits/limits.ts';
import { LOG_LEVELS } from '../server/platform/reporting/log.ts';
import { STORAGE_FLAGS, storageIn } from './storage.ts';
import { version } from './version.ts';

/** A little above the load that is measured on two cores. */
const USUAL_MOST_GAMES = 9400;
const USUAL_OPEN_FILES = 20_000;

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Node raises its limit as far as it may when it starts. Only Linux says how far that was. */
function openFiles(): number {
  try {
    return Number(/^Max open files\s+(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? USUAL_OPEN_FILES);
  } catch {
    return USUAL_OPEN_FILES;
  }
}

/** Leaves files to the database and to pages being sent, connections to HTTP, and sockets to those who reconnect. */
function roomIn(files: number, wantedGames: number) {
  const maxConnections = files - Math.min(100, Math.ceil(files / 3));
  const maxSockets = Math.floor(maxConnections * 0.98) - 10;
  const maxGames = Math.min(wantedGames, Math.floor((maxSockets * LIMITS.playersShare) / 2));
  return { maxConnections, maxSockets, maxGames };
}

function proxiesIn(text: string): string {
  for (const proxy of text.split(',')) {
    const [, address = '', bits = 1] = /^\s*(\S+?)(?:\/(\d+))?\s*$/.exec(proxy) ?? [];
    const mostBits = { 4: 32, 6: 128 }[isIP(address)] ?? 0;
    if (Number(bits) < 1 || Number(bits) > mostBits)
      throw new UsageError(
        `SENK_TRUST_PROXY must list addresses such as 127.0.0.1,10.0.0.0/8, not ${JSON.stringify(proxy)}`,
      );
  }
  return text;
}

/** A flag outranks its variable. */
export function readServeSettings(
  args: string[],
  env: NodeJS.ProcessEnv,
): Settings & Address & { metrics: Address | undefined } {
  const flags = readFlags(args, ['port', 'host', ...STORAGE_FLAGS, 'metrics-port']);
  const number = (name: string, usual: number, most: number) =>
    env[name] ? Number(wholeNumber(name, env[name], 1, most)) : usual;
  const seconds = (name: string, usualMs: number) => number(name, usualMs / 1000, 86_400) * 1000;
  const portIn = (flag: 'port' | 'metrics-port', name: string) => {
    const text = flags[flag] ?? env[name];
    return text ? Number(wholeNumber(flags[flag] ? `--${flag}` : name, text, 0, 65535)) : undefined;
  };
  const metricsPort = portIn('metrics-port', 'SENK_METRICS_PORT');
  return {
    version,
    port: portIn('port', 'PORT') ?? 3000,
    host: flags.host ?? (env.HOST || '127.0.0.1'),
    metrics: metricsPort === undefined ? undefined : { port: metricsPort, host: env.SENK_METRICS_HOST || '127.0.0.1' },
    siteRoot: dirname(createRequire(import.meta.url).resolve('#dist/web/index.html')),
    storage: storageIn(flags, env),
    timeouts: {
      firstMoveMs: seconds('SENK_FIRST_MOVE_SECONDS', DEFAULT_TIMEOUTS.firstMoveMs),
      stallMs: seconds('SENK_STALL_SECONDS', DEFAULT_TIMEOUTS.stallMs),
    },
    limitAddresses: oneOf('SENK_RATE_LIMITS', env.SENK_RATE_LIMITS || 'on', ['on', 'off']) === 'on',
    trustProxy: env.SENK_TRUST_PROXY ? proxiesIn(env.SENK_TRUST_PROXY) : false,
    ...roomIn(openFiles(), number('SENK_MAX_GAMES', USUAL_MOST_GAMES, 1_000_000)),
    logLevel: oneOf('SENK_LOG', env.SENK_LOG || 'info', LOG_LEVELS),
  };
}
