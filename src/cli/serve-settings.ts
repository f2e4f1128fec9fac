import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { readFlags, wholeNumber } from '../arguments/arguments.ts';
import type { Settings } from '../server/app/settings.ts';
import { readSettings } from '../server/app/settings.ts';
import { STORAGE_FLAGS, storageIn } from './storage.ts';
import { version } from './version.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** A flag outranks its variable. */
export function readServeSettings(
  args: string[],
  env: NodeJS.ProcessEnv,
): Settings & Address & { metrics: Address | undefined } {
  const flags = readFlags(args, ['port', 'host', ...STORAGE_FLAGS, 'metrics-port']);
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
    ...readSettings(env),
  };
}
