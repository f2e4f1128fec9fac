import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

export const HOW_TO_GET_CHROMIUM =
  'Install it (on Debian: apt-get install chromium), or set CHROMIUM to the path of Chromium or Chrome.';

/** The browser that the CHROMIUM setting names, or else the first on the PATH. */
export function findChromium(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const onPath = (env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (env.CHROMIUM ? [env.CHROMIUM] : onPath).find((path) => existsSync(path));
}

/** A name that is not localhost, so that browsers treat it as they do a plain-HTTP address on a school's network. */
export const INSECURE_HOST = 'school.test';

export function launchOptions() {
  const executablePath = findChromium();
  // Every other name fails to resolve, so nothing can reach beyond this machine.
  const hosts = `MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return { ...(executablePath && { executablePath }), args: [`--host-resolver-rules=${hosts}`, '--no-proxy-server'] };
}
