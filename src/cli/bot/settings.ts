import { numberFlags, oneOf, readArguments, UsageError } from '../../arguments/arguments.ts';
import { OPENINGS, RULES } from '../../rules/ruleset.ts';
import type { Policy } from './policy.ts';

const FLAGS = [
  ...['site', 'tournament', 'rules', 'openings'],
  ...['games', 'slow-games', 'min-clock', 'max-clock', 'move-ms'],
] as const;

const MAX_CLOCK_SECONDS = 10_800;

function originOf(site: string | undefined): string {
  if (site && URL.canParse(site) && /^https?:$/.test(new URL(site).protocol)) return new URL(site).origin;
  const given = site ? `, not ${JSON.stringify(site)}` : '';
  throw new UsageError(`--site must be an address that begins with https:// or http://${given}`);
}

/** No message quotes it. */
function tokenIn({ SENK_TOKEN }: NodeJS.ProcessEnv): string {
  const token = SENK_TOKEN?.trim();
  if (!token) throw new UsageError("set SENK_TOKEN to a token of a bot's account; they are made on its account page");
  if (!/^senk_\w+$/.test(token))
    throw new UsageError('SENK_TOKEN is not a token, which is one word that begins with senk_');
  return token;
}

const listOf = <Choice extends string>(flag: string, text: string | undefined, choices: readonly Choice[]) =>
  text?.split(',').map((word) => oneOf(flag, word.trim(), choices));

export function readSettings(args: string[], env: NodeJS.ProcessEnv) {
  const { flags, positionals: command } = readArguments(args, FLAGS);
  const origin = originOf(flags.site);
  if (!command[0]) throw new UsageError('name the program after --, as in: senk bot --site URL -- senk brain');
  const number = numberFlags(flags);
  const minClock = number('min-clock', 0, 0, MAX_CLOCK_SECONDS);
  const limits: Omit<Policy, 'rules' | 'openings'> = {
    games: number('games', 4, 1, 12),
    slowGames: number('slow-games', 20, 0, 50),
    minClockMs: 1000 * minClock,
    maxClockMs: flags['max-clock'] ? 1000 * number('max-clock', 0, Math.max(1, minClock), MAX_CLOCK_SECONDS) : Infinity,
  };
  return {
    origin,
    command,
    limits,
    /** Undefined for all that the program can play, here and for openings. */
    rules: listOf('--rules', flags.rules, RULES),
    openings: listOf('--openings', flags.openings, OPENINGS),
    maxMoveMs: number('move-ms', 2000, 10, 120_000),
    tournament: flags.tournament,
    token: tokenIn(env),
  };
}
