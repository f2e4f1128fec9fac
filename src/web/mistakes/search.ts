// Finished games wait here until a page that is not using the engine searches them for puzzles.

import { useEffect } from 'preact/hooks';
import * as v from 'valibot';
import { type Side, STANDARD_SIZE } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { useEngine } from '../engine/use-engine.ts';
import { today } from '../progress/days.ts';
import { owner } from '../progress/progress.ts';
import { persisted } from '../storage/device.ts';
import { amount, plain, side } from '../storage/formats.ts';
import { addOwnPuzzle } from './own-puzzles.ts';

const MAX_WAITING = 30;

const QUEUE = plain(v.array(v.object({ moves: v.array(amount), side, day: v.string(), ownerId: v.string() })));
const queue = persisted('senk.unsearched', QUEUE, () => []);

/** Puzzles are free-style, on the standard board. */
export function queueForPuzzles({ moves, size, rule }: Game, side: Side): void {
  if (size !== STANDARD_SIZE || rule !== 'freestyle') return;
  const game = { moves: [...moves], side, day: today(), ownerId: owner.value };
  queue.set([...queue.state.value, game].slice(-MAX_WAITING));
}

export function usePuzzleSearch(isEngineFree = true): void {
  const game = isEngineFree ? queue.state.value[0] : undefined;
  const { result } = useEngine('findMissedChances', game && { ...game, size: STANDARD_SIZE });
  useEffect(() => {
    if (!game || !result) return;
    for (const chance of result) addOwnPuzzle(chance, game.day, game.ownerId);
    queue.set(queue.state.value.filter((other) => JSON.stringify(other) !== JSON.stringify(game)));
  }, [result]);
}
