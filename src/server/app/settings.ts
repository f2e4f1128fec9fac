import type { Timeouts } from '../../online/fair-play.ts';
import type { Storage } from '../platform/database/open.ts';
import type { ApiSettings } from '../platform/http/api.ts';
import type { LogLevel } from '../platform/reporting/log.ts';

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
}
