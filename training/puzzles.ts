// Makes the puzzles from games of Senk against itself. The same seed and engine give the same file.
// With `--easy` it adds easy puzzles to those that the file has.

import { readFile, writeFile } from 'node:fs/promises';
import { numberFlags, readArguments, reportFailure, requirePositionals } from '../src/arguments/arguments.ts';
import { loadEngine } from '../src/engine/installed.ts';
import { makePuzzles, type Puzzle, parsePuzzles, THEMES } from '../src/notation/puzzle.ts';
import { STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { playOut } from '../src/rules/game.ts';
import { positionAfter } from '../src/rules/position.ts';
import { canonicalKey } from '../src/rules/symmetry.ts';
import { finishGame, type Player } from '../tools/games/play.ts';
import { randomOpening } from '../tools/games/random-opening.ts';
import { clearProgress, showProgress } from '../tools/progress.ts';
import { below, seededRandom } from '../tools/random.ts';
import { sum } from '../tools/statistics.ts';
import { defencePuzzle, movesToWin, winPuzzle } from './puzzles/find.ts';

/** Shares in a hundred: of defences, then of wins in 1, 2 and so on. The last takes all longer wins too. */
const SHARES = [14, 6, 10, 16, 15, 12, 10, 7, 5, 5];
/** More would crowd a phone's board, and cost data. */
const MAX_MARKS = 40;
/** For `--easy`: wins in one to three, on a board that a newcomer can take in. */
const EASY = { shares: [0, 30, 45, 25], maxMarks: 14 };
const FILE = 'src/web/puzzles/puzzles.txt';

await reportFailure('puzzles', async () => {
  const { flags, positionals } = readArguments(process.argv.slice(2), ['count', 'seed', 'out'], ['easy']);
  requirePositionals(positionals, []);
  const { shares, maxMarks } = flags.easy ? EASY : { shares: SHARES, maxMarks: MAX_MARKS };
  const kept = flags.easy ? parsePuzzles(await readFile(FILE, 'utf8')) : [];
  const number = numberFlags<'count' | 'seed'>(flags);
  const count = number('count', flags.easy ? 240 : 1100, 1, 1e5);
  const random = seededRandom(number('seed', 1, 0, 2 ** 31 - 1));
  const engine = await loadEngine();
  const wanted = shares.map((share) => Math.ceil((share * count) / 100));
  const total = kept.length + sum(wanted);
  const kindOf = (moves: number) => Math.min(moves, SHARES.length - 1);
  const need = (moves: number) => (wanted[kindOf(moves)] ?? 0) / (shares[kindOf(moves)] || 1);
  const puzzles = new Map<string, Omit<Puzzle, 'id'>>(kept.map((puzzle) => [canonicalKey(puzzle.position), puzzle]));

  function keep(puzzle: Omit<Puzzle, 'id'> | undefined): boolean {
    if (!puzzle || puzzles.has(canonicalKey(puzzle.position))) return false;
    puzzles.set(canonicalKey(puzzle.position), puzzle);
    wanted[kindOf(puzzle.moves)] = (wanted[kindOf(puzzle.moves)] ?? 0) - 1;
    return true;
  }

  // A short search, with an occasional move from the noisy policy, makes mistakes somewhat as people do.
  const player: Player = ({ moves }) => {
    const [position, seed] = [positionAfter(moves, SIZE), BigInt(below(random, 2 ** 32))];
    if (flags.easy) return engine.play(position, 'easy', { seed }).point;
    if (random() < 0.15) return engine.predict(position, { seed, policyNoise: 400 }).point;
    return engine.search(position, { seed, maxNodes: 300, tableMegabytes: 1 }).point;
  };

  while (puzzles.size < total) {
    const opening = playOut(randomOpening(random, random() < 0.25, 2, 5));
    if (!opening.ok) continue;
    const { moves, outcome } = finishGame({ x: player, o: player }, opening.game);
    const at = (ply: number) => positionAfter(moves.slice(0, ply), SIZE);

    // One win a game, of the kind that is most lacking; and one defence.
    const wins: { ply: number; length: number }[] = [];
    for (let ply = moves.length - 1; outcome?.winner && moves.length < maxMarks + 16 && ply >= 6; ply -= 2) {
      const length = movesToWin(engine, at(ply));
      if (length === 0) break;
      if (ply <= maxMarks && need(length) > 0) wins.push({ ply, length });
    }
    wins
      .sort((a, b) => need(b.length) - need(a.length))
      .some(({ ply, length }) => keep(winPuzzle(engine, at(ply), length)));
    for (let ply = Math.min(moves.length - 1, maxMarks); need(0) > 0 && ply >= 6; ply--) {
      if (keep(defencePuzzle(engine, at(ply)))) break;
    }
    showProgress(`${puzzles.size} of ${total} puzzles`, puzzles.size / total);
  }

  clearProgress();
  const all = [...puzzles.values()].sort((a, b) => a.moves - b.moves || a.difficulty - b.difficulty);
  await writeFile(flags.out ?? FILE, makePuzzles(all));
  const counts = THEMES.map((theme) => `${theme} ${all.filter(({ themes }) => themes.includes(theme)).length}`);
  console.log(`${all.length} puzzles: ${counts.join(', ')}`);
});
