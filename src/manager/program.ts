// The manager's side of the Gomocup protocol, for one run of one program.

import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';

/** The program crashed, kept silent, or broke the protocol or the rules. */
export class Forfeit extends Error {}

const KEPT_MESSAGES = 20;

export class Program {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #lines: AsyncIterator<string>;
  readonly #closed: Promise<unknown>;
  #failure = 'exited';
  /** The last lines that the program wrote before its last answer. */
  messages: string[] = [];

  /** No shell is involved, so the process that `end` ends is the program. */
  constructor([file = '', ...args]: readonly string[], env = process.env) {
    this.#child = spawn(file, args, { stdio: ['pipe', 'pipe', 'ignore'], env });
    this.#closed = new Promise((resolve) => this.#child.on('exit', resolve).on('error', resolve));
    this.#child.on('error', (error) => {
      this.#failure = `could not start: ${error.message}`;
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
      if (next.done) throw new Forfeit(this.#failure);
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
    await this.#closed;
    clearTimeout(timer);
    this.#child.stdout.destroy();
  }
}
