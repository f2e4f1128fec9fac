import type { Timeouts } from '../../online/fair-play.ts';
import type { Storage } from '../platform/database/open.ts';
import type { LogLevel } from '../platform/reporting/log.ts';

export interface Settings {
  readonly version: string;
  /** The folder of the built app. */
  readonly siteRoot: string;
  readonly storage: Storage;
  readonly timeouts: Timeouts;
  readonly limitAddresses: boolean;
  /** The addresses of proxies whose X-Forwarded-For is believed. */
  readonly trustProxy: string | false;
  /** How many live games this process adds to what the site takes. */
  readonly mostGames: number;
  readonly mostSockets: number;
  /** Sockets and HTTP connections together. */
  readonly mostConnections: number;
  readonly logLevel: LogLevel;
}
