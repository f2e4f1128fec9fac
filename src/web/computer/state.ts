// The game in progress against the computer.

import { batch, effect, signal, untracked } from '@preact/signals';
import type { Level } from '../../engine/levels.ts';
import { opponent, type Side, STANDARD_SIZE } from '../../rules/board.ts';
import { type Action, act, type Game, movesBy, newGame, playOut } from '../../rules/game.ts';
import { choicesOffered, sideAfter, sideToAct, stageOf, startingSide } from '../../rules/opening.ts';
import { positionIn } from '../../rules/position.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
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

const initial = (level: Level = 'easy', side: Side = 'x', game = newGame()): ComputerGame => ({
  id: randomId(),
  game,
  side,
  level,
  seed: randomId(),
  build: ENGINE_BUILD,
  ...(game.moves.length > 0 || game.size !== STANDARD_SIZE
    ? { practice: true, studiedPlies: game.moves.length }
    : { practice: false }),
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
  const side = sideAfter(before.side, before.game, game);
  const next = { ...before, game, side, practice: before.practice || action.type === 'undo' };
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

/** Under Swap2, the player opens if `side` is X. */
export function begin(level: Level, side: Side, game: Game): void {
  stored.set(initial(level, side, game));
  hasFailed.value = false;
}

/** An empty board, with whatever is not given as it was. */
export function restart({ level, side, rules }: { level?: Level; side?: Side; rules?: Ruleset } = {}): void {
  const last = computerGame.value;
  begin(
    level ?? last.level,
    side ?? startingSide(last.side, last.game),
    newGame(null, STANDARD_SIZE, rules ?? last.game),
  );
}

/** As `restart`, but a game from the study board starts at its position again. */
export function playAgain(level = computerGame.value.level): void {
  const { game, side, studiedPlies } = computerGame.value;
  const start = playOut(game.moves.slice(0, studiedPlies), game.size, game.rule);
  if (studiedPlies !== undefined && start.ok) begin(level, side, start.game);
  else restart({ level });
}

async function findAction({ game, side: own, level, seed, build }: ComputerGame, signal: AbortSignal): Promise<Action> {
  const [side, position, options] = [opponent(own), positionIn(game), { signal, build }];
  if (choicesOffered(game).length > 0)
    return { type: 'choose', side, choice: await runTask('chooseSide', { position }, options) };
  if (stageOf(game) === 'play')
    return { type: 'move', side, point: await runTask('move', { position, level, seed }, options) };
  const points = await runTask('openSwap2', { position: positionIn(game, 0), seed }, options);
  return { type: 'move', side, point: points[game.moves.length] ?? 0 };
}

async function playEngineMove(played: ComputerGame, signal: AbortSignal): Promise<void> {
  const side = opponent(played.side);
  try {
    const delay = new Promise((done) => setTimeout(done, MIN_REPLY_DELAY_MS));
    const [action] = await Promise.all([findAction(played, signal), delay]);
    if (!signal.aborted) dispatch(action);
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
    if (hasFailed.value || played.game.outcome || sideToAct(played.game) === played.side) return;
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
