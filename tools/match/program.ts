// The manager's side of the Gomocup protocol, for one run of one program.

import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';

/** The program crashed, kept silent, or broke the protocol or the rules. */
export class Forfeit extends Error {}

/** Splits a command at spaces outside quotes. No shell is involved, so the process that we end is the program. */
export function splitCommand(command: string): string[] {
  return (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  );
}

export class Program {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #lines: AsyncIterator<string>;
  readonly #closed: Promise<unknown>;
  #failure = 'exited';
  /** What the program wrote before its last answer. */
  messages: string[] = [];

  constructor(command: string) {
    const [file = '', ...args] = splitCommand(command);
    this.#child = spawn(file, args, { stdio: ['pipe', 'pipe', 'ignore'] });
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
      this.messages.push(line);
    }
  }

  async end(): Promise<void> {
    this.send(['END']);
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), 1000);
    await this.#closed;
    clearTimeout(timer);
    this.#child.stdout.destroy();
  }
}
