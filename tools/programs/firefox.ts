import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['firefox-esr', 'firefox', 'firefox.exe'];

export const HOW_TO_GET_FIREFOX = 'Install it (on Debian: apt-get install firefox-esr), or set FIREFOX to its path.';

/** The browser that the FIREFOX setting names, or else the first on the PATH. */
export function findFirefox(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const onPath = (env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (env.FIREFOX ? [env.FIREFOX] : onPath).find((path) => existsSync(path));
}
