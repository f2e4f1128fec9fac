// The game in progress against the computer.

import { batch, effect, signal, untracked } from '@preact/signals';
import type { Level } from '../../engine/levels.ts';
import { opponent, type Side } from '../../rules/board.ts';
import { type Action, act, movesBy, newGame, sideToMove } from '../../rules/game.ts';
import { positionAfter } from '../../rules/position.ts';
import { BuildNotFoundError, runTask, warmUp } from '../engine/worker-client.ts';
import { recordResult } from '../ladder/record.ts';
import { queueForPuzzles } from '../mistakes/search.ts';
import { wasShown } from '../play/shown-game.ts';
import { playSoundForChange } from '../play/sound.ts';
import { creditWin } from '../points/points.ts';
import { account } from '../session/session.ts';
import { archiveGame } from '../storage/archive.ts';
import { persisted, randomId } from '../storage/device.ts';
import { COMPUTER_GAME, type ComputerGame } from '../storage/formats.ts';
import { notify } from '../ui/notices.ts';

/** A reply that comes sooner is easy to miss. */
const MIN_REPLY_DELAY_MS = 300;

const initial = (level: Level = 'easy', side: Side = 'x'): ComputerGame => ({
  id: randomId(),
  game: newGame(),
  side,
  level,
  seed: randomId(),
  build: ENGINE_BUILD,
  practice: false,
});

const stored = persisted('senk.computer', COMPUTER_GAME, initial);
export const computerGame = stored.state;

/** The engine gave no move, even after a restart. Setting this back makes it try again. */
export const hasFailed = signal(false);

export function dispatch(action: Action): void {
  const before = computerGame.value;
  const acted = act(before.game, action, Date.now());
  if (!acted.ok) return;
  const { game } = acted;
  const next = { ...before, game, practice: before.practice || action.type === 'undo' };
  batch(() => {
    if (game.outcome) {
      creditWin(next);
      recordResult(next);
      queueForPuzzles(game, next.side);
      archiveGame({ ...next, kind: 'computer', accountId: account.value?.id });
    }
    stored.set(next);
  });
  hasFailed.value = false;
  playSoundForChange(before.game, game, game.outcome?.winner === before.side);
}

export function makePractice(): void {
  if (!computerGame.value.practice) stored.set({ ...computerGame.value, practice: true });
}

export function restart(level = computerGame.value.level, side = computerGame.value.side): void {
  stored.set(initial(level, side));
  hasFailed.value = false;
}

async function playEngineMove(played: ComputerGame, signal: AbortSignal): Promise<void> {
  const side = opponent(played.side);
  const { game, level, seed, build } = played;
  try {
    const search = runTask('move', { position: positionAfter(game.moves, game.size), level, seed }, { signal, build });
    const [point] = await Promise.all([search, new Promise((done) => setTimeout(done, MIN_REPLY_DELAY_MS))]);
    if (!signal.aborted) dispatch({ type: 'move', side, point });
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof BuildNotFoundError && played.build !== ENGINE_BUILD) {
      // A game that two builds played in cannot be replayed, so it can earn nothing.
      const isMixed = movesBy(played.game, side) > 0;
      if (isMixed) notify('engine');
      stored.set({ ...played, build: ENGINE_BUILD, practice: played.practice || isMixed });
    } else {
      hasFailed.value = true;
    }
  }
}

export function retry(): void {
  hasFailed.value = false;
}

/** Plays the computer's moves, until the returned function is called. */
export function start(): () => void {
  if (computerGame.value.game.outcome && !wasShown(computerGame.value.id)) restart();
  retry();
  warmUp(computerGame.value.build);

  // Any change to the game runs this again, which first aborts the search of the previous position.
  const stopReplying = effect(() => {
    const played = computerGame.value;
    if (hasFailed.value || played.game.outcome || sideToMove(played.game) === played.side) return;
    const controller = new AbortController();
    untracked(() => void playEngineMove(played, controller.signal));
    return () => controller.abort();
  });
  addEventListener('online', retry);
  return () => {
    stopReplying();
    removeEventListener('online', retry);
  };
}
