// Command-line arguments and failures, for `senk` and for the project's own tools.

import { parseArgs } from 'node:util';

/** Bad input from the user. Only its message is printed, and the exit code is 2. */
export class UsageError extends Error {}

/** Rewrites `--name -1` as `--name=-1`, since strict `parseArgs` refuses the first form as ambiguous. */
function attachDashedValues(args: readonly string[], names: readonly string[]): string[] {
  const attached: string[] = [];
  for (const arg of args) {
    const followsFlag = names.some((name) => attached.at(-1) === `--${name}`) && !attached.includes('--');
    attached.push(followsFlag && /^-[^-]/.test(arg) ? `${attached.pop()}=${arg}` : arg);
  }
  return attached;
}

/** Rewords an error of `parseArgs`, whose own messages run to several lines and do not list the options. */
function toUsageError(
  { code, message }: NodeJS.ErrnoException,
  names: readonly string[],
  switchNames: readonly string[],
): UsageError {
  const [, option = ''] = /'(-.*?)(?: <value>)?'/s.exec(message) ?? [];
  if (code === 'ERR_PARSE_ARGS_INVALID_OPTION_VALUE') {
    return new UsageError(`${option} ${switchNames.includes(option.slice(2)) ? 'takes no value' : 'needs a value'}`);
  }
  const all = [...names, ...switchNames];
  const known = all.length > 0 ? `the options are --${all.join(', --')}` : 'this command takes none';
  return new UsageError(`unknown option ${JSON.stringify(option)}; ${known}`);
}

/** Reads `--name value` flags, `--name` switches and positional arguments. Any other option is refused. */
export function readArguments<Name extends string, Switch extends string = never>(
  args: string[],
  names: readonly Name[],
  switchNames: readonly Switch[] = [],
) {
  const options = Object.fromEntries([
    ...names.map((name) => [name, { type: 'string' }]),
    ...switchNames.map((name) => [name, { type: 'boolean' }]),
  ]);
  let parsed: { values: object; positionals: string[] };
  try {
    parsed = parseArgs({ args: attachDashedValues(args, names), options, strict: true, allowPositionals: true });
  } catch (error) {
    throw toUsageError(error as NodeJS.ErrnoException, names, switchNames);
  }
  const flags = parsed.values as Partial<Record<Name, string> & Record<Switch, true>>;
  const isMissing = (value: string | undefined) => value === '' || value?.startsWith('--');
  const missing = names.find((name) => isMissing(flags[name]));
  if (missing) throw new UsageError(`--${missing} needs a value`);
  return { flags, positionals: parsed.positionals };
}

/** For a command that takes flags and nothing else. */
export function readFlags<Name extends string>(args: string[], names: readonly Name[]): Partial<Record<Name, string>> {
  const { flags, positionals } = readArguments(args, names);
  requirePositionals(positionals, []);
  return flags;
}

/** Returns the positional arguments, or throws unless there is exactly one for each of `names`. */
export function requirePositionals(positionals: string[], names: readonly string[]): string[] {
  if (positionals.length < names.length) throw new UsageError(`${names[positionals.length]} is missing`);
  if (positionals.length > names.length)
    throw new UsageError(`unexpected argument ${JSON.stringify(positionals[names.length])}`);
  return positionals;
}

export function wholeNumber(label: string, text: string, min: number | bigint, max: number | bigint): bigint {
  const value = /^\d+$/.test(text.trim()) ? BigInt(text) : undefined;
  if (value === undefined || value < min || value > max) {
    throw new UsageError(`${label} must be a whole number from ${min} to ${max}, not ${JSON.stringify(text)}`);
  }
  return value;
}

/** A reader of the flags that hold whole numbers. */
export function numberFlags<Name extends string>(flags: Partial<Record<Name, string>>) {
  return (name: Name, fallback: number, min: number, max: number): number =>
    Number(wholeNumber(`--${name}`, flags[name] ?? String(fallback), min, max));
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
