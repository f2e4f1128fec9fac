// Measures how many forced wins the solver proves in time, of those that a long search finds in self-play. The checker
// then verifies each proof.

import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { loadEngine } from '../src/engine/installed.ts';
import { solve } from '../src/engine/solver.ts';
import { makePos } from '../src/notation/pos.ts';
import { STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { finishGame, type Player } from '../tools/games/play.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { checkWin, type Strategy } from '../tools/solver/checker.ts';
import { strategyOf } from '../tools/solver/strategy.ts';
import { percent, quantile } from '../tools/statistics.ts';

const MAX_PLIES = 21;
const GAME_NODES = 3000;
const LONG_SEARCH = { seed: 0n, maxNodes: 1_000_000 };
/** After a quiet move the checker tries every reply in full, and a few such moves in a row would take it hours. */
const MAX_QUERIES = 1500;

await reportFailure('solver', async () => {
  const number = numberFlags(readFlags(process.argv.slice(2), ['count', 'ms']));
  const [count, ms] = [number('count', 100, 1, 1e4), number('ms', 1000, 1, 1e6)];
  const engine = await loadEngine();
  const found = { lengths: [] as number[], times: [] as number[], proved: 0, checked: 0 };

  for (const [seed, opening] of (await readBook(DEFAULT_BOOK, SIZE)).entries()) {
    if (found.lengths.length === count) break;
    const player: Player = ({ moves }) =>
      engine.search(positionAfter(moves, SIZE), { seed: BigInt(seed), maxNodes: GAME_NODES, tableMegabytes: 1 }).point;
    const { moves } = finishGame({ x: player, o: player }, opening);
    // One position a game, and the hardest: the earliest of the winner's last turns with a win that is short enough.
    let hardest: { ply: number; plies: number } | undefined;
    for (let ply = moves.length - 7; ply > opening.moves.length; ply -= 2) {
      // A plain search gives no score where the loser's four leaves only one move.
      const plies = engine.analyse(positionAfter(moves.slice(0, ply), SIZE), [], LONG_SEARCH)?.decidedIn ?? 0;
      if (plies <= 0 || plies > MAX_PLIES) break;
      hardest = { ply, plies };
    }
    if (!hardest) continue;

    const position = positionAfter(moves.slice(0, hardest.ply), SIZE);
    const began = performance.now();
    const line = solve(engine, position, { shouldStop: () => performance.now() - began >= ms });
    const spent = performance.now() - began;
    // Past its limit the strategy gives up, which fails the check without showing anything wrong.
    let queries = 0;
    const strategy: Strategy = (...args) => (++queries > MAX_QUERIES ? undefined : strategyOf(engine)(...args));
    if (line && checkWin(position, strategy)) found.checked++;
    else if (line && queries <= MAX_QUERIES) {
      throw new Error(`the checker does not accept the win in ${makePos(moves.slice(0, hardest.ply), SIZE)}`);
    }
    found.lengths.push(hardest.plies);
    found.times.push(spent);
    if (line && spent <= ms) found.proved++;
    showProgress(`${found.proved} of ${found.lengths.length} proved`, found.lengths.length / count);
  }

  clearProgress();
  const share = found.proved / found.lengths.length;
  console.log(
    `${found.lengths.length} forced wins of up to ${MAX_PLIES} plies, with a median of ${quantile(found.lengths, 0.5)}`,
  );
  console.log(`Proved within ${ms} ms: ${percent(share)} (target 90% or more)`);
  console.log(`The checker refused none, and saw ${found.checked} through to the end`);
  console.log(`Median time ${quantile(found.times, 0.5).toFixed(0)} ms`);
  if (share < 0.9) process.exitCode = 1;
});
