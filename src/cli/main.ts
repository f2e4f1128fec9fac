import { reportFailure, UsageError } from '../arguments/arguments.ts';
import { version } from './version.ts';

interface Command {
  readonly usage: string;
  readonly about: string;
  /** Loaded on demand, so that the brain does not wait for the web server's code. */
  load(): Promise<{ run(args: string[]): Promise<void> }>;
}

const STORAGE_USAGE = '[--data DIR] [--database-url URL]';

const COMMANDS = new Map<string, Command>([
  [
    'serve',
    {
      usage: 'senk serve [--port 3000] [--host 127.0.0.1] [--data DIR] [--database-url URL] [--metrics-port N]',
      about: 'Serves the game. With --host 0.0.0.0, phones on the same network can open it.',
      load: () => import('./serve.ts'),
    },
  ],
  [
    'brain',
    {
      usage: 'senk brain [--level easy|normal|expert|RUNG] [--seed N]',
      about: 'Plays by the Gomocup protocol on standard input and output, at full strength without --level.',
      load: () => import('./brain.ts'),
    },
  ],
  [
    'bot',
    {
      usage:
        'senk bot --site URL [--games 4] [--slow-games 20] [--move-ms 2000] [--min-clock S] [--max-clock S] [--rules LIST] [--openings LIST] [--tournament LINK] -- COMMAND',
      about: "Puts a Gomocup-protocol program online, with the token of a bot's account in SENK_TOKEN.",
      load: () => import('./bot.ts'),
    },
  ],
  [
    'bench',
    {
      usage: 'senk bench [--variant simd|scalar]',
      about: 'Searches fixed positions, and prints the node count and the nodes a second.',
      load: () => import('./bench.ts'),
    },
  ],
  [
    'solve',
    {
      usage: 'senk solve POS [--rule freestyle|exact] [--ms 1000] [--json]',
      about: 'Looks for a forced win for the side to move, and prints its line if it can prove one.',
      load: () => import('./solve.ts'),
    },
  ],
  [
    'convert',
    {
      usage: 'senk convert FILE|- --to pos|psq|sgf [--rule freestyle|exact] [--game N|all] [--encoding LABEL]',
      about: 'Reads a pos string, a link or a file of games, and writes it to standard output.',
      load: () => import('./convert.ts'),
    },
  ],
  [
    'backup',
    {
      usage: `senk backup FILE ${STORAGE_USAGE}`,
      about: 'Saves the whole site in one new file. The server may be running.',
      load: async () => (await import('./data.ts')).backup,
    },
  ],
  [
    'restore',
    {
      usage: `senk restore FILE ${STORAGE_USAGE}`,
      about: 'Fills an empty folder or database from a backup.',
      load: async () => (await import('./data.ts')).restore,
    },
  ],
  [
    'move',
    {
      usage: 'senk move [--data DIR] --database-url URL',
      about: 'Copies a stopped SQLite site into an empty PostgreSQL database, and compares the two.',
      load: async () => (await import('./data.ts')).move,
    },
  ],
  [
    'rename',
    {
      usage: `senk rename NAME NEW-NAME ${STORAGE_USAGE}`,
      about: 'Gives an account another name.',
      load: async () => (await import('./account.ts')).commandFor('rename'),
    },
  ],
  [
    'ban',
    {
      usage: `senk ban NAME ${STORAGE_USAGE}`,
      about: 'Signs an account out, refuses its sign-ins, and takes it off the leaderboards.',
      load: async () => (await import('./account.ts')).commandFor('ban'),
    },
  ],
  [
    'unban',
    {
      usage: `senk unban NAME ${STORAGE_USAGE}`,
      about: 'Lifts a ban.',
      load: async () => (await import('./account.ts')).commandFor('unban'),
    },
  ],
  [
    'reset-password',
    {
      usage: `senk reset-password NAME ${STORAGE_USAGE}`,
      about: 'Prints a new recovery code, with which the player sets a new password.',
      load: async () => (await import('./account.ts')).commandFor('reset-password'),
    },
  ],
]);

const describe = ({ usage, about }: Command): string => `${usage}\n    ${about}`;
const asksForHelp = (word: string): boolean => word === '--help' || word === '-h';

export function main([name = 'help', ...args]: string[]): Promise<void> {
  // A reader that has gone away, such as `head` or a manager that quit, is not an error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  return reportFailure('senk', async () => {
    if (name === 'help' || asksForHelp(name)) return console.log([...COMMANDS.values()].map(describe).join('\n'));
    if (name === '--version') return console.log(version);
    const command = COMMANDS.get(name);
    if (!command) {
      throw new UsageError(
        `unknown command ${JSON.stringify(name)}; the commands are ${[...COMMANDS.keys()].join(', ')}`,
      );
    }
    const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    if (flags.some(asksForHelp)) return console.log(describe(command));
    await (await command.load()).run(args);
  });
}
