import { parseArgs } from 'node:util';

/** A fault in what the user asked for. Its message is the whole report. */
export class UsageError extends Error {}

/** Reads `--name value` flags. Anything that is not one of `names` is refused. */
export function readFlags<Name extends string>(args: string[], names: readonly Name[]): Partial<Record<Name, string>> {
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' as const }]));
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags: Partial<Record<Name, string>> = {};
  for (const token of tokens) {
    if (token.kind === 'positional') throw new UsageError(`unexpected argument ${JSON.stringify(token.value)}`);
    if (token.kind !== 'option') continue;
    const name = names.find((known) => known === token.name);
    if (!name) {
      const known = names.length > 0 ? `the options are --${names.join(', --')}` : 'this command takes none';
      throw new UsageError(`unknown option ${JSON.stringify(token.rawName)}; ${known}`);
    }
    if (!token.value || token.value.startsWith('--')) throw new UsageError(`--${name} needs a value`);
    flags[name] = token.value;
  }
  return flags;
}

export function wholeNumber(label: string, text: string, least: number | bigint, most: number | bigint): bigint {
  const value = /^\d+$/.test(text.trim()) ? BigInt(text) : undefined;
  if (value === undefined || value < least || value > most) {
    throw new UsageError(`${label} must be a whole number from ${least} to ${most}, not ${JSON.stringify(text)}`);
  }
  return value;
}

export function oneOf<Choice extends string>(label: string, text: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((known) => known === text.toLowerCase());
  if (!choice) throw new UsageError(`${label} must be one of ${choices.join(', ')}, not ${JSON.stringify(text)}`);
  return choice;
}

/** Runs a command, and turns any failure into one line and a non-zero exit. */
export async function reportFailure(program: string, command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    console.error(`${program}: ${message.replace(/\s*\n\s*/g, ' ')}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
    // Ending by itself lets SQLite tidy its folder. The timer is for whatever a failed start has left open.
    setTimeout(() => process.exit(), 200).unref();
  }
}
