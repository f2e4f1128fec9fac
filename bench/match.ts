// A match between two programs or compiled engines. Each opening is played from both sides.

import { appendFile } from 'node:fs/promises';
import { numberFlags, oneOf, readFlags, reportFailure, UsageError } from '../src/arguments/arguments.ts';
import { makePos } from '../src/notation/pos.ts';
import { MAX_SIZE, MIN_SIZE, STANDARD_SIZE } from '../src/rules/board.ts';
import { newGame } from '../src/rules/game.ts';
import { RULES } from '../src/rules/ruleset.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { describeMatch, describeTally, scoresByPair } from '../tools/match/report.ts';
import { type GameResult, MATCH_WORKER, type Pairing } from '../tools/match/runner.ts';
import { describeSprt, LLR_BOUND, logLikelihoodRatio, parseHypotheses } from '../tools/match/sprt.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { mixSeeds } from '../tools/random.ts';
import { WorkerPool } from '../tools/worker-pool.ts';

const FLAGS = [
  ...['first', 'second', 'games', 'sprt', 'match-ms', 'ms', 'nodes', 'second-ms', 'second-nodes', 'grace', 'pause'],
  ...['size', 'rule', 'openings', 'seed', 'parallel', 'record', 'threads'],
] as const;

/** With a limit of nodes or a clock for the game, a move's time is limited only to catch a program that hangs. */
const HANG_TIMEOUT_MS = 60_000;

await reportFailure('match', async () => {
  const flags = readFlags(process.argv.slice(2), FLAGS);
  const number = numberFlags(flags);
  if (!flags.first || !flags.second) throw new UsageError('name both programs: --first "COMMAND" --second "COMMAND"');
  const hypotheses = flags.sprt ? parseHypotheses(flags.sprt) : null;
  const games = number('games', hypotheses ? 20_000 : 200, 2, 1e6);
  if (games % 2 !== 0) throw new UsageError('--games must be even, since each opening is played from both sides');
  const size = number('size', STANDARD_SIZE, MIN_SIZE, MAX_SIZE);
  const rule = oneOf('--rule', flags.rule ?? 'freestyle', RULES);
  const seed = number('seed', 1, 0, 2 ** 31 - 1);
  const nodes = number('nodes', 0, 0, 2e9);
  const matchMs = number('match-ms', 0, 0, 1e9);
  const moveMs = number('ms', nodes + matchMs > 0 ? HANG_TIMEOUT_MS : 200, 0, 1e7);
  const common = { matchMs, graceMs: number('grace', 100, 0, 1e7), pauseMs: number('pause', 0, 0, 1e4) };
  const first = { command: flags.first, moveMs, nodes, threads: number('threads', 0, 0, 256), ...common };
  const second = {
    command: flags.second,
    moveMs: number('second-ms', moveMs, 0, 1e7),
    nodes: number('second-nodes', nodes, 0, 2e9),
    ...common,
  };
  const openings = flags.openings === 'none' ? [] : await readBook(flags.openings ?? DEFAULT_BOOK, size);

  const results: GameResult[] = [];
  let ratio = 0;
  function* pairings(): Generator<Pairing> {
    for (let pair = 0; pair < games / 2 && Math.abs(ratio) < LLR_BOUND; pair++) {
      const opening = { ...(openings[pair % openings.length] ?? newGame(null, size)), rule };
      yield { first, second, opening, pair, seed: mixSeeds(seed, pair) };
    }
  }

  async function recordResult(result: GameResult): Promise<void> {
    results.push(result);
    const { game, forfeit } = result;
    const pos = makePos(game.moves, size);
    const forfeiter = forfeit?.side === result.first ? first : second;
    if (forfeit) console.error(`Forfeit: ${forfeiter.command} ${forfeit.cause}, after "${pos}"`);
    if (!flags.record) return;
    await appendFile(flags.record, `${pos} # first as ${result.first}, winner ${game.outcome?.winner ?? 'none'}\n`);
  }

  const pool = new WorkerPool<Pairing, GameResult[]>(MATCH_WORKER, number('parallel', 1, 1, 64));
  await pool
    .forEach(pairings(), async (pairing) => {
      for (const result of await pool.run(pairing)) await recordResult(result);
      // The verdict stands once it is reached, though games that were under way still count in the score.
      if (hypotheses && Math.abs(ratio) < LLR_BOUND) ratio = logLikelihoodRatio(scoresByPair(results), hypotheses);
      const label = `${describeTally(results)}${hypotheses ? `, ratio ${ratio.toFixed(2)}` : ''}`;
      showProgress(label, Math.min(1, Math.max(results.length / games, Math.abs(ratio) / LLR_BOUND)));
    })
    .finally(() => pool.close());

  clearProgress();
  const [limit, secondLimit] = [first, second].map((own) =>
    own.nodes > 0 ? `${own.nodes} nodes` : `${own.moveMs} ms`,
  );
  const clock = matchMs > 0 ? `, with ${matchMs} ms a game` : '';
  console.log(`${first.command} at ${limit} a move against ${second.command} at ${secondLimit}${clock}`);
  console.log(describeMatch(results));
  if (hypotheses) console.log(describeSprt(ratio, hypotheses));
  if (results.some((result) => result.forfeit)) process.exitCode = 1;
});
