import { parseArgs } from 'node:util';

/** A fault in what the user asked for. Its message is the whole report. */
export class UsageError extends Error {}

/** Reads `--name value` flags, `--name` switches, and other words. An option that is not named is refused. */
export function readArguments<Name extends string, Switch extends string = never>(
  args: string[],
  names: readonly Name[],
  switchNames: readonly Switch[] = [],
) {
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' as const }]));
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags: Partial<Record<Name, string>> = {};
  const switches = new Set<Switch>();
  const words: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') words.push(token.value);
    if (token.kind !== 'option') continue;
    const switchName = switchNames.find((known) => known === token.name);
    const name = names.find((known) => known === token.name);
    if (switchName) {
      if (token.value !== undefined) throw new UsageError(`--${switchName} takes no value`);
      switches.add(switchName);
    } else if (name) {
      if (!token.value || token.value.startsWith('--')) throw new UsageError(`--${name} needs a value`);
      flags[name] = token.value;
    } else {
      const all = [...names, ...switchNames];
      const known = all.length > 0 ? `the options are --${all.join(', --')}` : 'this command takes none';
      throw new UsageError(`unknown option ${JSON.stringify(token.rawName)}; ${known}`);
    }
  }
  return { flags, switches, words };
}

/** For a command that takes flags and nothing else. */
export function readFlags<Name extends string>(args: string[], names: readonly Name[]): Partial<Record<Name, string>> {
  const { flags, words } = readArguments(args, names);
  needWords(words, []);
  return flags;
}

/** The words, if there is one for each of `names`. */
export function needWords(words: string[], names: readonly string[]): string[] {
  if (words.length < names.length) throw new UsageError(`${names[words.length]} is missing`);
  if (words.length > names.length) throw new UsageError(`unexpected argument ${JSON.stringify(words[names.length])}`);
  return words;
}

export function wholeNumber(label: string, text: string, least: number | bigint, most: number | bigint): bigint {
  const value = /^\d+$/.test(text.trim()) ? BigInt(text) : undefined;
  if (value === undefined || value < least || value > most) {
    throw new UsageError(`${label} must be a whole number from ${least} to ${most}, not ${JSON.stringify(text)}`);
  }
  return value;
}

/** A reader of the flags that hold whole numbers. */
export function numberFlags<Name extends string>(flags: Partial<Record<Name, string>>) {
  return (name: Name, fallback: number, least: number, most: number): number =>
    Number(wholeNumber(`--${name}`, flags[name] ?? String(fallback), least, most));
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
