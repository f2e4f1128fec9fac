// The compiler's thread. It is plain JavaScript, since tsx would take ten times as long to load the compiler.

import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import asc from 'assemblyscript/asc';

/** A decorator on a function is not TypeScript, so the source writes this one as a comment on a line of its own. */
async function readSource(name, base) {
  const text = await readFile(resolve(base, name), 'utf8').catch(() => null);
  return text?.replace(/^\/\/ @inline$/gm, '@inline') ?? null;
}

let binary;
const { error, stderr } = await asc.main(workerData, {
  readFile: readSource,
  writeFile(_name, contents) {
    if (typeof contents !== 'string') binary = contents;
  },
});
if (error || !binary) throw new Error(`${workerData[0]} does not compile:\n${stderr}`);
parentPort.postMessage(new Uint8Array(binary));
