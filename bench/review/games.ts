import type { Engine } from '../../src/engine/engine.ts';
import type { Level } from '../../src/engine/levels.ts';
import type { Game } from '../../src/rules/game.ts';
import { finishGame, levelPlayer } from '../../tools/games/play.ts';
import { mixSeeds } from '../../tools/random.ts';

const WEAKENED_LEVELS = ['easy', 'normal', 'expert'] as const;
const PAIRS = WEAKENED_LEVELS.flatMap((x) => WEAKENED_LEVELS.map((o) => [x, o] as const));
/** Full strength takes a million nodes a move, so it plays one game in this many. */
const FULL_EVERY = 20;

function levelsOf(index: number): readonly [Level, Level] {
  const [x, o] = PAIRS[index % PAIRS.length] ?? ['easy', 'easy'];
  if ((index + 1) % FULL_EVERY !== 0) return [x, o];
  return (index + 1) % (2 * FULL_EVERY) === 0 ? [x, 'full'] : ['full', o];
}

/** The game of that number in a run. The levels take turns to meet, on either side. */
export function gameBetweenLevels(engine: Engine, seed: number, index: number): Game {
  const [x, o] = levelsOf(index);
  const player = (level: Level, side: number) => levelPlayer(engine, level, mixSeeds(seed, index, side) >>> 0);
  return finishGame({ x: player(x, 0), o: player(o, 1) });
}
