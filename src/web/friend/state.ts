// The same-screen game in progress. Its clock runs only while the board is in view.

import { effect } from '@preact/signals';
import type { TimeControl } from '../../rules/clock.ts';
import { type Action, act, type Game, newGame } from '../../rules/game.ts';
import { soundChange } from '../play/sound.ts';
import { archiveGame } from '../storage/archive.ts';
import { keep, randomId } from '../storage/device.ts';
import { FRIEND_GAME, type FriendGame } from '../storage/formats.ts';
import { rematchOf } from './series.ts';

const TICK_MS = 100;
/** The most of a running clock that a killed browser can forget. */
const SAVE_MS = 1000;

const fresh = (control?: TimeControl | null): FriendGame => ({
  id: randomId(),
  game: newGame(control),
  firstPlayer: 'x',
  score: [0, 0],
});

const kept = keep('senk.friend', FRIEND_GAME, fresh);
export const friendGame = kept.state;

function after(game: Game, action: Action, now = Date.now()): Game {
  const acted = act(game, action, now);
  return acted.ok ? acted.game : game;
}

export function dispatch(action: Action): void {
  const now = Date.now();
  const before = friendGame.value;
  const game = after(before.game, action, now);
  if (game === before.game) return;
  const next = { ...before, game };
  if (game.outcome) archiveGame({ ...next, kind: 'friend' });
  kept.set(next, { ...next, game: after(game, { type: 'pause' }, now) });
  soundChange(before.game, game, Boolean(game.outcome?.winner));
}

export function rematch(): void {
  if (friendGame.value.game.outcome) kept.set(rematchOf(friendGame.value, randomId()));
}

/** An empty board for the same two players, with the same score. */
export function restart(control = friendGame.value.game.clock?.control ?? null): void {
  kept.set({ ...friendGame.value, id: randomId(), game: newGame(control) });
}

export function resetScore(): void {
  kept.set(fresh(friendGame.value.game.clock?.control));
}

/** Runs the clock until the returned function is called. */
export function attend(): () => void {
  const isRunning = () => typeof friendGame.value.game.clock?.since === 'number';
  const pause = () => isRunning() && dispatch({ type: 'pause' });
  // Clocks are stored stopped, so one that was just read, or came from another tab, needs starting.
  const resume = () => {
    const { game } = friendGame.value;
    if (document.hidden || game.outcome || game.clock?.since !== null || game.moves.length === 0) return;
    friendGame.value = { ...friendGame.value, game: after(game, { type: 'resume' }) };
  };
  const onVisibility = () => (document.hidden ? pause() : resume());

  const stopResuming = effect(resume);
  const ticker = setInterval(() => dispatch({ type: 'tick' }), TICK_MS);
  // Resuming a running clock stores it afresh. Only the tab in use does so, lest another overwrite a move.
  const saver = setInterval(() => isRunning() && document.hasFocus() && dispatch({ type: 'resume' }), SAVE_MS);
  document.addEventListener('visibilitychange', onVisibility);
  addEventListener('pagehide', pause);
  return () => {
    stopResuming();
    clearInterval(ticker);
    clearInterval(saver);
    document.removeEventListener('visibilitychange', onVisibility);
    removeEventListener('pagehide', pause);
    pause();
  };
}
