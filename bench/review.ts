// Reviews games between the levels, and checks every recommended move with far more nodes than the review had.

import { numberFlags, readFlags, reportFailure } from '../src/arguments/arguments.ts';
import { loadEngine } from '../src/engine/installed.ts';
import { review } from '../src/engine/review.ts';
import { makePoint, makePos } from '../src/notation/pos.ts';
import { positionAfter } from '../src/rules/position.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { losesIn, WITHIN_PLIES } from '../tools/solver/loses-in.ts';
import { mean, quantile } from '../tools/statistics.ts';
import { countNodes } from './review/counting.ts';
import { gameBetweenLevels } from './review/games.ts';

await reportFailure('review', async () => {
  const number = numberFlags(readFlags(process.argv.slice(2), ['games', 'seed', 'nodes']));
  const [games, seed] = [number('games', 200, 1, 1e5), number('seed', 1, 0, 1e9)];
  const checkNodes = number('nodes', 2_000_000, 1, 1e9);
  const engine = await loadEngine();
  const count = { won: 0, noCard: 0, advised: 0, losing: 0, losingLater: 0, confirmed: 0 };
  const nodes: number[] = [];
  const report = (line: string) => {
    clearProgress();
    console.log(line);
  };

  for (let index = 0; index < games; index++) {
    const { moves, size, outcome } = gameBetweenLevels(engine, seed, index);
    const at = (ply: number) => positionAfter(moves.slice(0, ply), size);
    const [steps, spent] = countNodes(engine, (counted) => [...review(counted, at(0), moves)]);
    const turningPoints = steps.at(-1)?.turningPoints ?? [];
    nodes.push(spent);

    const lastChance = turningPoints.find(({ isLastChance, side }) => isLastChance && side !== outcome?.winner);
    if (outcome?.winner) count.won++;
    if (outcome?.winner && !lastChance) {
      count.noCard++;
      report(`No card: ${makePos(moves, size)}`);
    }
    if (lastChance) {
      const { ply } = lastChance;
      if (losesIn(engine, at(ply), moves[ply] ?? 0, checkNodes) < Infinity) count.confirmed++;
    }

    for (const { ply, better } of turningPoints) {
      const plies = losesIn(engine, at(ply), better, checkNodes);
      count.advised++;
      if (plies <= WITHIN_PLIES) {
        count.losing++;
        report(`${makePoint(better, size)} at move ${ply + 1} loses in ${plies} plies: ${makePos(moves, size)}`);
      } else if (plies < Infinity) count.losingLater++;
    }
    showProgress(`${count.noCard} without a card, ${count.losing} losing moves`, (index + 1) / games);
  }

  const thousands = (value: number) => `${Math.round(value / 1000)}k`;
  report(`${games} games, of which ${count.won} were won; ${count.advised} recommended moves`);
  report(`Won games without a card for the loser's last chance: ${count.noCard} (target 0)`);
  report(`Recommended moves that lose by force within ${WITHIN_PLIES} plies: ${count.losing} (target 0)`);
  report(`Recommended moves for which the check sees a longer loss: ${count.losingLater}`);
  report(`Last chances at which the check sees that the game's move loses: ${count.confirmed}`);
  report(
    `Nodes a review: mean ${thousands(mean(nodes))}, median ${thousands(quantile(nodes, 0.5))}, most ${thousands(Math.max(...nodes))}`,
  );
  if (count.noCard + count.losing > 0) process.exitCode = 1;
});
