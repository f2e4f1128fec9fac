import { numberFlags, oneOf, readArguments, UsageError } from '../arguments/arguments.ts';
import { loadEngine } from '../engine/installed.ts';
import { movesIn, solve } from '../engine/solver.ts';
import { gameTreeOf, mainLine } from '../notation/game-tree.ts';
import { makePoint } from '../notation/pos.ts';
import { readText } from '../notation/read.ts';
import { STANDARD_SIZE } from '../rules/board.ts';
import { fivesOn, isOver, playOn } from '../rules/position.ts';
import { RULES } from '../rules/ruleset.ts';
import { requireGame } from './read-errors.ts';

export async function run(args: string[]): Promise<void> {
  const { flags, positionals } = readArguments(args, ['ms', 'rule'], ['json']);
  if (positionals.length === 0) throw new UsageError('give a position, as in: senk solve h8i9j10');
  const ms = numberFlags<'ms'>(flags)('ms', 1000, 0, 2 ** 31 - 1);
  const text = positionals.join(' ');
  const rule = flags.rule === undefined ? undefined : oneOf('--rule', flags.rule, RULES);
  const read = readText(text, rule);
  const isEmptyBoard = !read.ok && ['empty', 'no-moves'].includes(read.reason) && /(^|#)\s*$/.test(text);
  const { start, next } = isEmptyBoard ? gameTreeOf([], STANDARD_SIZE, {}, rule) : requireGame(read, 'the position');
  const position = playOn(start, mainLine(next));
  if (isOver(position)) {
    throw new UsageError(
      `the game is over: ${fivesOn(position).length > 0 ? 'there is five in a row' : 'the board is full'}`,
    );
  }

  const engine = await loadEngine();
  const deadline = performance.now() + ms;
  const line = solve(engine, position, { shouldStop: () => performance.now() >= deadline });
  const points = (line ?? []).map((point) => makePoint(point, position.size));
  const side = position.turn.toUpperCase();
  if (flags.json) console.log(JSON.stringify({ result: line ? 'win' : 'unknown', line: points }));
  else if (line) console.log(`win: ${side} wins in ${movesIn(line.length)}: ${points.join(' ')}`);
  else console.log(`unknown: a forced win for ${side} was not found within ${ms} ms`);
}
