import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

export const HOW_TO_GET_CHROMIUM =
  'Install it (on Debian: apt-get install chromium), or set CHROMIUM to the path of Chromium or Chrome.';

/** The browser that the CHROMIUM setting names, or else the first on the PATH. */
export function findChromium(env: NodeJS.ProcessEnv = process.env, names = NAMES): string | undefined {
  const onPath = (env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return (env.CHROMIUM ? [env.CHROMIUM] : onPath).find((path) => existsSync(path));
}

/** A name that is not localhost, so that browsers treat it as they do a plain-HTTP address on a school's network. */
export const INSECURE_HOST = 'school.test';

/** The same engine without the browser's own interface, which takes nearly half of a test's time. It installs no app. */
export const findHeadlessShell = (): string | undefined => findChromium(process.env, ['chromium-headless-shell']);

export function launchOptions(executablePath = findChromium()) {
  // Every other name fails to resolve, so nothing can reach beyond this machine.
  const hosts = `MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return { ...(executablePath && { executablePath }), args: [`--host-resolver-rules=${hosts}`, '--no-proxy-server'] };
}
