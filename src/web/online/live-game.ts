// The online games that this tab is connected to. A player stays connected while they look at another page.

import { batch, computed, effect, signal } from '@preact/signals';
import { makePoint } from '../../notation/pos.ts';
import type { GameEvent, PlayerMessage, Snapshot } from '../../protocol/game.ts';
import { PING_AFTER_MS } from '../../protocol/heartbeat.ts';
import { type Point, type Side, STANDARD_SIZE } from '../../rules/board.ts';
import { type Game, newGame } from '../../rules/game.ts';
import { sideToAct } from '../../rules/opening.ts';
import type { ReconnectingSocket } from '../api/reconnecting-socket.ts';
import type { FailureCode } from '../messages/failures.ts';
import { messages } from '../messages/language.ts';
import { queueForPuzzles } from '../mistakes/search.ts';
import { playSoundForChange } from '../play/sound.ts';
import { isConfirmed, refreshMe } from '../session/session.ts';
import { openSocket } from '../session/socket.ts';
import { gameOf, ownSide, slowGames } from '../slow/games.ts';
import { titleAlert } from '../ui/title.ts';

const TOAST_MS = 5000;
const RETRY_MS = 1000;

const isOutage = (code: FailureCode): boolean => code === 'unavailable' || code === 'disk-full';

type Toast = Extract<GameEvent, { type: 'said' }> | { type: 'error'; code: FailureCode } | { type: 'draw-refused' };

export class LiveGame {
  readonly id: string;
  readonly socket: ReconnectingSocket<GameEvent, PlayerMessage>;
  /** The server's latest snapshot, and when it arrived. */
  readonly latest = signal<{ snapshot: Snapshot; at: number } | undefined>(undefined);
  /** What the board shows: the server's moves, and the player's own that is on its way. */
  readonly game = signal<Game>(newGame());
  /** A move that the server has not confirmed. It is sent again on each reconnection. */
  readonly unconfirmed = signal<{ ply: number; point: string; at: number } | undefined>(undefined);
  /** A phrase or a refusal, shown for a few seconds. */
  readonly toast = signal<Toast | undefined>(undefined);
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(id: string, snapshot?: Snapshot) {
    this.id = id;
    if (snapshot) this.latest.value = { snapshot, at: Date.now() };
    this.socket = openSocket<GameEvent, PlayerMessage>(`games/${encodeURIComponent(id)}`, {
      pingAfterMs: computed(
        () => PING_AFTER_MS[this.isSlow ? 'slowGame' : this.game.value.outcome ? 'finishedGame' : 'game'],
      ),
      onOpen: () => {
        this.#sendMove();
        if (!isConfirmed.value) void refreshMe();
      },
      onMessage: (event) =>
        batch(() => {
          if (event.type === 'game') this.#applySnapshot(event);
          else this.#showToast(event);
          if (event.type === 'error') this.#onRefusal(event.code);
          this.#updateGame();
        }),
    });
  }

  get side(): Side | undefined {
    const snapshot = this.latest.value?.snapshot;
    return snapshot && ownSide(snapshot);
  }

  /** A slow game is only listened to here, and only while it is in view. `slow/` keeps it, and sends its moves. */
  get isSlow(): boolean {
    return this.latest.value?.snapshot.daysPerMove !== undefined;
  }

  get isPlaying(): boolean {
    return this.side !== undefined && !this.isSlow && !this.game.value.outcome;
  }

  /** Whether the server has just said that it cannot store anything. */
  get isServerUnavailable(): boolean {
    const toast = this.toast.value;
    return toast?.type === 'error' && isOutage(toast.code);
  }

  play(point: Point): void {
    const ply = this.game.value.moves.length;
    batch(() => {
      this.unconfirmed.value = { ply, point: makePoint(point, STANDARD_SIZE), at: Date.now() };
      this.#sendMove();
      this.#updateGame();
    });
  }

  send(message: PlayerMessage): void {
    if (!this.socket.send(message)) this.#showToast({ type: 'error', code: 'offline' });
  }

  #sendMove(): void {
    const move = this.unconfirmed.value;
    if (move) this.socket.request({ type: 'move', ply: move.ply, point: move.point });
  }

  /** A move that the server could not store was not wrong, so it stays on the board and is sent again. */
  #onRefusal(code: FailureCode): void {
    clearTimeout(this.#retry);
    if (isOutage(code)) this.#retry = setTimeout(() => this.#sendMove(), RETRY_MS);
    else this.unconfirmed.value = undefined;
  }

  #showToast(toast: Toast): void {
    this.toast.value = toast;
    setTimeout(() => {
      if (this.toast.value === toast) this.toast.value = undefined;
    }, TOAST_MS);
  }

  #applySnapshot(snapshot: Snapshot): void {
    const before = this.latest.value?.snapshot;
    this.latest.value = { snapshot, at: Date.now() };
    if (this.isServerUnavailable && snapshot.version !== before?.version) this.toast.value = undefined;
    if (snapshot.result || snapshot.moves.length > (this.unconfirmed.value?.ply ?? 0))
      this.unconfirmed.value = undefined;
    if (before?.drawOffer && before.drawOffer === ownSide(before) && !snapshot.drawOffer && !snapshot.result)
      this.#showToast({ type: 'draw-refused' });
    // The list of games in play, and the rating, have changed.
    if (snapshot.result && !before?.result && this.side) void refreshMe();
  }

  #updateGame(): void {
    const snapshot = this.latest.value?.snapshot;
    if (!snapshot || this.isSlow) return;
    const latest = gameOf(snapshot, this.unconfirmed.value?.point);
    const before = this.game.value;
    // The array keeps its identity while the moves are the same, so that other messages do not clear a preview.
    const game = String(latest.moves) === String(before.moves) ? { ...latest, moves: before.moves } : latest;
    this.game.value = game;
    if (game.outcome && !before.outcome && before.moves.length > 0 && this.side) queueForPuzzles(game, this.side);
    if (this.socket.isConnected.value && !before.outcome)
      playSoundForChange(before, game, game.outcome?.winner === this.side);
  }
}

/** The game on the screen, and any others that the player is still in. */
export const liveGames = signal<readonly LiveGame[]>([]);
const viewedId = signal<string | undefined>(undefined);

effect(() => {
  const done = liveGames.value.filter((live) => live.id !== viewedId.value && !live.isPlaying);
  if (done.length === 0) return;
  for (const live of done) live.socket.close();
  liveGames.value = liveGames.value.filter((live) => !done.includes(live));
});

effect(() => {
  const own = liveGames.value.filter(({ side, isSlow }) => side && !isSlow);
  const isOwnTurn = own.some((live) => live.isPlaying && live.side === sideToAct(live.game.value));
  const isOver = own.some((live) => !live.isPlaying);
  const isAwaited = viewedId.value && !liveGames.value.some(({ id }) => id === viewedId.value);
  const alert = isOwnTurn
    ? 'yourTurn'
    : isOver
      ? 'over'
      : isAwaited && document.hidden && !slowGames.value[viewedId.value ?? '']
        ? 'ready'
        : undefined;
  titleAlert.value = alert ? messages().game.alerts[alert] : '';
});

/** Whether this tab shows that game, or is connected to it. */
export const isGameOpen = (id: string): boolean =>
  viewedId.value === id || liveGames.value.some((live) => live.id === id);

/** Connects to one of the player's games without showing it. */
export function connectInBackground(snapshot: Snapshot): void {
  liveGames.value = [...liveGames.value, new LiveGame(snapshot.id, snapshot)];
}

/**
 * Connects to a game for its page, which calls the returned function on unmount. A hidden tab waits until it is
 * seen: connecting would start the first move's countdown while the player is still in another app.
 */
export function viewGame(id: string): () => void {
  const connect = () => {
    const unwatched = liveGames.value.find((live) => live.id === id && live.isSlow && document.hidden);
    unwatched?.socket.close();
    if (unwatched) liveGames.value = liveGames.value.filter((live) => live !== unwatched);
    if (document.hidden || liveGames.value.some((live) => live.id === id)) return;
    liveGames.value = [...liveGames.value, new LiveGame(id)];
  };
  viewedId.value = id;
  connect();
  document.addEventListener('visibilitychange', connect);
  return () => {
    document.removeEventListener('visibilitychange', connect);
    if (viewedId.value === id) viewedId.value = undefined;
  };
}
