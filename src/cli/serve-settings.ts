import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { USUAL_PATIENCE } from '../rules/fair-play.ts';
import type { Settings } from '../server/settings.ts';
import { oneOf, readFlags, wholeNumber } from './arguments.ts';
import { version } from './version.ts';

/** A flag outranks its variable, and a database URL outranks a data folder. */
export function readServeSettings(args: string[], env: NodeJS.ProcessEnv): Settings & { host: string; port: number } {
  const flags = readFlags(args, ['port', 'host', 'data', 'database-url']);
  const url = flags['database-url'] ?? env.DATABASE_URL;
  const seconds = (name: string, usualMs: number) =>
    env[name] ? Number(wholeNumber(name, env[name], 1, 86_400)) * 1000 : usualMs;
  return {
    version,
    port: Number(wholeNumber(flags.port ? '--port' : 'PORT', flags.port ?? (env.PORT || '3000'), 0, 65535)),
    host: flags.host ?? (env.HOST || '127.0.0.1'),
    siteRoot: dirname(createRequire(import.meta.url).resolve('#dist/web/index.html')),
    storage: url ? { url } : { folder: flags.data ?? (env.SENK_DATA || 'senk-data') },
    patience: {
      firstMoveMs: seconds('SENK_FIRST_MOVE_SECONDS', USUAL_PATIENCE.firstMoveMs),
      stallMs: seconds('SENK_STALL_SECONDS', USUAL_PATIENCE.stallMs),
    },
    limitAddresses: oneOf('SENK_RATE_LIMITS', env.SENK_RATE_LIMITS || 'on', ['on', 'off']) === 'on',
    trustProxy: env.SENK_TRUST_PROXY || false,
  };
}
