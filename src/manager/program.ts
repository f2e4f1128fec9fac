// The manager's side of the Gomocup protocol, for one run of one program.

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** The program crashed, kept silent, or broke the protocol or the rules. */
export class Forfeit extends Error {}

const KEPT_MESSAGES = 20;
const KEPT_ERROR_CHARACTERS = 200;

interface Options {
  readonly env?: NodeJS.ProcessEnv;
  /** It gets a process group, so that ending it ends what a wrapper script started. Ctrl-C then does not reach it. */
  readonly hasOwnGroup?: boolean;
}

export class Program {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #hasOwnGroup: boolean;
  /** Resolves to how it ended. */
  readonly #exit: Promise<string>;
  #errorText = '';
  /** The last lines that the program wrote before its last answer. */
  messages: string[] = [];

  /** No shell is involved. */
  constructor([file = '', ...args]: readonly string[], { env = process.env, hasOwnGroup = false }: Options = {}) {
    this.#hasOwnGroup = hasOwnGroup && process.platform !== 'win32';
    this.#child = spawn(file, args, { env, detached: this.#hasOwnGroup });
    this.#exit = new Promise((resolve) => {
      this.#child.on('exit', (status, signal) => resolve(`exited with ${signal ?? `status ${status}`}`));
      this.#child.on('error', (error) => resolve(`could not start: ${error.message}`));
    });
    this.#child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#errorText = (this.#errorText + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    // Writing to a dead program fails here, and is reported when its answer is due.
    this.#child.stdin.on('error', () => {});
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  send(lines: readonly string[]): void {
    this.#child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  /** Sends `lines`, and returns the first line of the answer that has the form of `expected`. */
  async ask(lines: readonly string[], expected: RegExp, limitMs: number): Promise<RegExpExecArray> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Forfeit(`gave no answer in ${limitMs} ms`)), limitMs);
    });
    this.messages = [];
    this.send(lines);
    try {
      return await Promise.race([this.#read(expected), late]);
    } finally {
      clearTimeout(timer);
    }
  }

  async #read(expected: RegExp): Promise<RegExpExecArray> {
    for (;;) {
      const next = await this.#lines.next();
      if (next.done) {
        const [exit, said] = [await this.#exit, this.#errorText.trim()];
        throw new Forfeit(said ? `${exit}, after saying ${JSON.stringify(said)}` : exit);
      }
      const line = next.value.trim();
      if (/^(ERROR|UNKNOWN)/i.test(line)) throw new Forfeit(`answered ${JSON.stringify(line)}`);
      const match = expected.exec(line);
      if (match) return match;
      this.messages = [...this.messages.slice(1 - KEPT_MESSAGES), line];
    }
  }

  async end(graceMs = 1000): Promise<void> {
    this.send(['END']);
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), graceMs);
    await this.#exit;
    clearTimeout(timer);
    try {
      if (this.#hasOwnGroup && this.#child.pid) process.kill(-this.#child.pid, 'SIGKILL');
    } catch {
      // Nothing was left of the group.
    }
    for (const stream of [this.#child.stdout, this.#child.stderr]) stream.destroy();
  }
}
