import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** TypeScript 7, which checks six times as fast. The scripts that use the compiler's API need version 6. */
const TSC = 'node_modules/typescript-native/bin/tsc';

/** Rejects with the compiler's errors. */
export async function typeCheck(project: string): Promise<void> {
  await promisify(execFile)(process.execPath, [TSC, '--project', project]).catch((error) => {
    throw new Error(error.stdout || error.message);
  });
}
