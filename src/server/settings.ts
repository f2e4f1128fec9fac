import type { Patience } from '../rules/fair-play.ts';
import type { Storage } from './database/open.ts';

export interface Settings {
  readonly version: string;
  /** The folder of the built app. */
  readonly siteRoot: string;
  readonly storage: Storage;
  readonly patience: Patience;
  readonly limitAddresses: boolean;
  /** The addresses of proxies whose X-Forwarded-For is believed. */
  readonly trustProxy: string | false;
}
