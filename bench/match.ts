// A match between two programs that speak the Gomocup protocol. Each opening is played from both sides.

import { appendFile } from 'node:fs/promises';
import { readFlags, reportFailure, UsageError, wholeNumber } from '../src/cli/arguments.ts';
import { makePos } from '../src/notation/pos.ts';
import { MAX_SIZE, MIN_SIZE, STANDARD_SIZE } from '../src/rules/board.ts';
import { newGame } from '../src/rules/game.ts';
import { OWN_BOOK, readBook } from './match/book.ts';
import { playGame } from './match/referee.ts';
import { describeMatch, describeTally, type Result } from './match/report.ts';

const FLAGS = ['first', 'second', 'games', 'ms', 'grace', 'pause', 'size', 'openings', 'parallel', 'record'] as const;

await reportFailure('match', async () => {
  const flags = readFlags(process.argv.slice(2), FLAGS);
  const number = (name: (typeof FLAGS)[number], fallback: number, least: number, most: number) =>
    Number(wholeNumber(`--${name}`, flags[name] ?? String(fallback), least, most));
  const { first, second } = flags;
  if (!first || !second) throw new UsageError('name both programs: --first "COMMAND" --second "COMMAND"');
  const games = number('games', 96, 2, 1e6);
  if (games % 2 !== 0) throw new UsageError('--games must be even, since each opening is played from both sides');
  const size = number('size', STANDARD_SIZE, MIN_SIZE, MAX_SIZE);
  const timing = {
    moveMs: number('ms', 200, 0, 1e7),
    graceMs: number('grace', 100, 0, 1e7),
    pauseMs: number('pause', 0, 0, 1e4),
  };
  const openings = flags.openings === 'none' ? [] : await readBook(flags.openings ?? OWN_BOOK, size);

  const results: Result[] = [];
  let next = 0;
  const playGames = async () => {
    while (next < games) {
      const pair = Math.floor(next / 2);
      const side = next++ % 2 === 0 ? 'x' : 'o';
      const commands = side === 'x' ? { x: first, o: second } : { x: second, o: first };
      const played = await playGame(commands, openings[pair % openings.length] ?? newGame(null, size), timing);
      results.push({ ...played, pair, first: side });
      const pos = makePos(played.game.moves, size);
      if (played.forfeit)
        console.error(`Forfeit: ${commands[played.forfeit.side]} ${played.forfeit.cause}, after "${pos}"`);
      if (flags.record)
        await appendFile(flags.record, `${pos} # first as ${side}, winner ${played.game.outcome?.winner ?? 'none'}\n`);
      console.error(`Game ${results.length} of ${games}: ${describeTally(results)}`);
    }
  };
  await Promise.all(Array.from({ length: number('parallel', 1, 1, 64) }, playGames));
  console.log(`${first} against ${second}, ${timing.moveMs} ms a move\n${describeMatch(results)}`);
  if (results.some((result) => result.forfeit)) process.exitCode = 1;
});
