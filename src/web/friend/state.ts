// The same-screen game in progress. Its clock runs only while the board is in view.

import { effect } from '@preact/signals';
import { STANDARD_SIZE } from '../../rules/board.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { type Action, act, type Game, newGame } from '../../rules/game.ts';
import { sideAfter, startingSide } from '../../rules/opening.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { playSoundForChange } from '../play/sound.ts';
import { archiveGame } from '../storage/archive.ts';
import { persisted, randomId } from '../storage/device.ts';
import { FRIEND_GAME, type FriendGame } from '../storage/formats.ts';
import { rematchOf } from './series.ts';

const TICK_MS = 100;
/** The most of a running clock that a killed browser can forget. */
const SAVE_MS = 1000;

const initial = (control?: TimeControl | null, rules?: Ruleset): FriendGame => ({
  id: randomId(),
  game: newGame(control, STANDARD_SIZE, rules),
  firstPlayer: 'x',
  score: [0, 0],
});

const stored = persisted('senk.friend', FRIEND_GAME, initial);
export const friendGame = stored.state;

function applyAction(game: Game, action: Action, now = Date.now()): Game {
  const acted = act(game, action, now);
  return acted.ok ? acted.game : game;
}

export function dispatch(action: Action): void {
  const now = Date.now();
  const before = friendGame.value;
  const game = applyAction(before.game, action, now);
  if (game === before.game) return;
  const next = { ...before, game, firstPlayer: sideAfter(before.firstPlayer, before.game, game) };
  if (game.outcome) archiveGame({ ...next, kind: 'friend' });
  stored.set(next, { ...next, game: applyAction(game, { type: 'pause' }, now) });
  playSoundForChange(before.game, game, Boolean(game.outcome?.winner));
}

export function rematch(): void {
  if (friendGame.value.game.outcome) stored.set(rematchOf(friendGame.value, randomId()));
}

/** An empty board for the same two players, with the same score. */
export function restart(
  control = friendGame.value.game.clock?.control ?? null,
  rules: Ruleset = friendGame.value.game,
): void {
  const { game, firstPlayer, score } = friendGame.value;
  stored.set({ ...initial(control, rules), firstPlayer: startingSide(firstPlayer, game), score });
}

export function resetScore(): void {
  stored.set(initial(friendGame.value.game.clock?.control, friendGame.value.game));
}

/** Runs the clock until the returned function is called. */
export function start(): () => void {
  const isRunning = () => typeof friendGame.value.game.clock?.since === 'number';
  const pause = () => isRunning() && dispatch({ type: 'pause' });
  // Clocks are stored stopped, so one that was just read, or came from another tab, needs starting.
  const resume = () => {
    const { game } = friendGame.value;
    if (document.hidden || game.outcome || game.clock?.since !== null || game.moves.length === 0) return;
    friendGame.value = { ...friendGame.value, game: applyAction(game, { type: 'resume' }) };
  };
  const onVisibility = () => (document.hidden ? pause() : resume());

  const stopResuming = effect(resume);
  const ticker = setInterval(() => dispatch({ type: 'tick' }), TICK_MS);
  // Resuming a running clock stores it afresh. Only the focused tab does so, or another could overwrite a move.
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
