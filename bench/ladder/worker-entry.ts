// The module that a WorkerPool runs for the ladder: one pair of games between two opponents, with the sides swapped.

import { loadEngine } from '../../src/engine/installed.ts';
import { SIDES } from '../../src/rules/board.ts';
import { finishGame, levelPlayer } from '../../tools/games/play.ts';
import { beginnerPlayer } from '../levels/beginner.ts';
import type { Opponent, PairJob, PairResult } from './matches.ts';

const engine = await loadEngine();

export default function playPair({ first, second, skills, opening, seed }: PairJob): PairResult {
  engine.tune(skills);
  const player = (opponent: Opponent, ownSeed: number) =>
    opponent === 'beginner' ? beginnerPlayer(ownSeed) : levelPlayer(engine, opponent, ownSeed);
  return SIDES.map((side, game) => {
    const [own, other] = [player(first, 4 * seed + 2 * game), player(second, 4 * seed + 2 * game + 1)];
    const winner = finishGame(side === 'x' ? { x: own, o: other } : { x: other, o: own }, opening).outcome?.winner;
    return winner ? Number(winner === side) : 0.5;
  });
}
