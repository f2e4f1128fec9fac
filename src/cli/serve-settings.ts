import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { USUAL_PATIENCE } from '../rules/fair-play.ts';
import { LIMITS } from '../server/http/limits.ts';
import { LOG_LEVELS } from '../server/log.ts';
import type { Settings } from '../server/settings.ts';
import { oneOf, readFlags, wholeNumber } from './arguments.ts';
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
  const mostConnections = files - Math.min(100, Math.ceil(files / 3));
  const mostSockets = Math.floor(mostConnections * 0.98) - 10;
  const mostGames = Math.min(wantedGames, Math.floor((mostSockets * LIMITS.playersShare) / 2));
  return { mostConnections, mostSockets, mostGames };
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
    patience: {
      firstMoveMs: seconds('SENK_FIRST_MOVE_SECONDS', USUAL_PATIENCE.firstMoveMs),
      stallMs: seconds('SENK_STALL_SECONDS', USUAL_PATIENCE.stallMs),
    },
    limitAddresses: oneOf('SENK_RATE_LIMITS', env.SENK_RATE_LIMITS || 'on', ['on', 'off']) === 'on',
    trustProxy: env.SENK_TRUST_PROXY || false,
    ...roomIn(openFiles(), number('SENK_MAX_GAMES', USUAL_MOST_GAMES, 1_000_000)),
    logLevel: oneOf('SENK_LOG', env.SENK_LOG || 'info', LOG_LEVELS),
  };
}
