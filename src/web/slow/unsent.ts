// A move is stored before it is sent, and is sent until the server answers. The server plays it only once.

import { computed, signal } from '@preact/signals';
import type { Snapshot } from '../../protocol/game.ts';
import { placerOf } from '../../rules/opening.ts';
import { failureOf, request } from '../api/http.ts';
import type { FailureCode } from '../messages/failures.ts';
import { me, refreshMe } from '../session/session.ts';
import { persisted, requestPersistentStorage } from '../storage/device.ts';
import { notify } from '../ui/notices.ts';
import { UNSENT_MOVES, type UnsentMove } from './format.ts';
import { gameOf, keepSnapshot, ownSide, slowGames } from './games.ts';
import { UNSENT_KEY } from './unsent-key.ts';

/** After any other answer, the move may yet be played. */
const FINAL: readonly FailureCode[] = [
  'game-over',
  'out-of-turn',
  'wrong-ply',
  'choice-due',
  'occupied',
  'not-a-player',
  'not-found',
];

const stored = persisted(UNSENT_KEY, UNSENT_MOVES, () => ({}));

/** The player's own, by game. A guest who signs in brings their games, and so these. */
export const unsentMoves = computed((): Readonly<Record<string, UnsentMove>> => {
  const isOwn = ([id, { playerId, ply }]: [string, UnsentMove]) => {
    const game = slowGames.value[id];
    return playerId === me.value?.id || (game && ownSide(game.snapshot) === placerOf(gameOf(game.snapshot), ply));
  };
  return Object.fromEntries(Object.entries(stored.state.value).filter(isOwn));
});

/** The games whose moves are on their first way to the server. */
export const sending = signal<readonly string[]>([]);

/** The move that the board shows on top of the server's. */
export function pendingMove({ id, moves, result }: Snapshot): UnsentMove | undefined {
  const move = unsentMoves.value[id];
  return move?.ply === moves.length && !result && !move.isLate ? move : undefined;
}

export function dropMove(id: string): void {
  const { [id]: _dropped, ...rest } = stored.state.peek();
  stored.set(rest);
}

async function send(id: string, move: UnsentMove): Promise<void> {
  const { ply, point } = move;
  // Another tab may have had the answer first, and the player may have moved again since.
  const isUnanswered = () => JSON.stringify(stored.state.peek()[id]) === JSON.stringify(move);
  try {
    keepSnapshot(await request<Snapshot>(`games/${id}/moves`, { ply, point }));
    if (isUnanswered()) dropMove(id);
  } catch (error) {
    const failure = failureOf(error);
    if (failure === 'signed-out') void refreshMe();
    if (!FINAL.includes(failure)) throw error;
    if (!isUnanswered()) return;
    if (failure === 'game-over') stored.set({ ...stored.state.peek(), [id]: { ...move, isLate: true } });
    else dropMove(id);
    notify(failure === 'game-over' ? 'moveTooLate' : 'moveReplaced');
  }
}

export const movesToSend = computed(() => Object.entries(unsentMoves.value).filter(([, { isLate }]) => !isLate));

/** Throws if one has not had its answer. */
export const sendMoves = (): Promise<unknown> => Promise.all(movesToSend.peek().map(([id, move]) => send(id, move)));

/** Where the browser can, the service worker sends it even after the app has been closed. */
async function sendInBackground(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  await (registration as { sync?: { register(tag: string): Promise<void> } } | undefined)?.sync?.register(UNSENT_KEY);
}

export async function playMove({ id, moves }: Snapshot, point: string): Promise<void> {
  const move = { playerId: me.peek()?.id ?? '', ply: moves.length, point };
  stored.set({ ...stored.state.peek(), [id]: move });
  sending.value = [...sending.peek(), id];
  requestPersistentStorage();
  await send(id, move).catch(() => sendInBackground().catch(() => {}));
  sending.value = sending.peek().filter((other) => other !== id);
}
