import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { oneOf, UsageError, wholeNumber } from '../../arguments/arguments.ts';
import { DEFAULT_TIMEOUTS, type Timeouts } from '../../online/fair-play.ts';
import type { Storage } from '../platform/database/open.ts';
import type { ApiSettings } from '../platform/http/api.ts';
import { LIMITS } from '../platform/limits/limits.ts';
import type { LogLevel } from '../platform/reporting/log.ts';
import { LOG_LEVELS } from '../platform/reporting/log.ts';
import type { PushSettings } from '../push/sender.ts';
import { parsePushHosts } from '../push/services.ts';

export interface Settings extends ApiSettings {
  /** The folder of the built app. */
  readonly siteRoot: string;
  readonly storage: Storage;
  readonly timeouts: Timeouts;
  /** How many live games this process adds to what the site takes. */
  readonly maxGames: number;
  readonly maxSockets: number;
  /** Sockets and HTTP connections together. */
  readonly maxConnections: number;
  readonly logLevel: LogLevel;
  readonly push: PushSettings;
}

/** It bounds memory. Before it is reached, a process that is short of CPU refuses new games by itself. */
const DEFAULT_MAX_GAMES = 9400;
const DEFAULT_OPEN_FILES = 20_000;

/** Node raises its limit as far as it may when it starts. Only Linux says how far that was. */
function openFiles(): number {
  try {
    return Number(
      /^Max open files\s+(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? DEFAULT_OPEN_FILES,
    );
  } catch {
    return DEFAULT_OPEN_FILES;
  }
}

/** Leaves files to the database and to pages being sent, connections to HTTP, and sockets to those who reconnect. */
function limitsFor(files: number, wantedGames: number) {
  const maxConnections = files - Math.min(100, Math.ceil(files / 3));
  const maxSockets = Math.floor(maxConnections * 0.98) - 10;
  const maxGames = Math.min(wantedGames, Math.floor((maxSockets * LIMITS.playersShare) / 2));
  return { maxConnections, maxSockets, maxGames };
}

function parseProxies(text: string): string {
  for (const proxy of text.split(',')) {
    const [, address = '', bits = 1] = /^\s*(\S+?)(?:\/(\d+))?\s*$/.exec(proxy) ?? [];
    const maxBits = { 4: 32, 6: 128 }[isIP(address)] ?? 0;
    if (Number(bits) < 1 || Number(bits) > maxBits)
      throw new UsageError(
        `SENK_TRUST_PROXY must list addresses such as 127.0.0.1,10.0.0.0/8, not ${JSON.stringify(proxy)}`,
      );
  }
  return text;
}

function parseContact(text: string): string {
  if (/^(mailto:|https:\/\/)\S+$/.test(text) && URL.canParse(text)) return text;
  throw new UsageError(`SENK_PUSH_CONTACT must begin with mailto: or https://, not ${JSON.stringify(text)}`);
}

/** The settings that come from environment variables alone. */
export function readSettings(env: NodeJS.ProcessEnv): Omit<Settings, 'version' | 'siteRoot' | 'storage'> {
  const number = (name: string, fallback: number, max: number) =>
    env[name] ? Number(wholeNumber(name, env[name], 1, max)) : fallback;
  const seconds = (name: string, fallbackMs: number) => number(name, fallbackMs / 1000, 86_400) * 1000;
  return {
    timeouts: {
      firstMoveMs: seconds('SENK_FIRST_MOVE_SECONDS', DEFAULT_TIMEOUTS.firstMoveMs),
      stallMs: seconds('SENK_STALL_SECONDS', DEFAULT_TIMEOUTS.stallMs),
    },
    limitAddresses: oneOf('SENK_RATE_LIMITS', env.SENK_RATE_LIMITS || 'on', ['on', 'off']) === 'on',
    trustProxy: env.SENK_TRUST_PROXY ? parseProxies(env.SENK_TRUST_PROXY) : false,
    ...limitsFor(openFiles(), number('SENK_MAX_GAMES', DEFAULT_MAX_GAMES, 1_000_000)),
    logLevel: oneOf('SENK_LOG', env.SENK_LOG || 'info', LOG_LEVELS),
    push: {
      hosts: parsePushHosts(env.SENK_PUSH_HOSTS),
      contact: env.SENK_PUSH_CONTACT ? parseContact(env.SENK_PUSH_CONTACT) : undefined,
    },
  };
}
