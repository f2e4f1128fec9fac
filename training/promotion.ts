// The match that decides whether a generation's network replaces the best so far. Its limit is in nodes, so its result
// is the same on any machine.

import { createEngine, type Engine } from '../src/engine/engine.ts';
import { opponent, SIDES } from '../src/rules/board.ts';
import type { Game } from '../src/rules/game.ts';
import { positionIn } from '../src/rules/position.ts';
import { finishGame, type Player } from '../tools/games/play.ts';

interface PromotionJob {
  readonly engine: Uint8Array<ArrayBuffer>;
  readonly candidate: Uint8Array;
  readonly best: Uint8Array;
  readonly openings: readonly Game[];
  readonly nodes: number;
}

function playerOf(engine: Engine, opening: Game, maxNodes: number): Player {
  return (game) => {
    const keepTable = game.moves.length >= opening.moves.length + 2;
    return engine.search(positionIn(game), { seed: 0n, maxNodes, tableMegabytes: 1, keepTable }).point;
  };
}

/** For each opening, the candidate's scores as X and as O. */
export async function playPromotionPairs({ engine, openings, nodes, ...networks }: PromotionJob): Promise<number[][]> {
  const module = await WebAssembly.compile(engine);
  const candidate = await createEngine(module, networks.candidate);
  const best = await createEngine(module, networks.best);
  return openings.map((opening) =>
    SIDES.map((side) => {
      const own = playerOf(candidate, opening, nodes);
      const players = { x: own, o: own, [opponent(side)]: playerOf(best, opening, nodes) };
      const winner = finishGame(players, opening).outcome?.winner;
      return winner ? Number(winner === side) : 0.5;
    }),
  );
}
