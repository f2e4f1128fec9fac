// The connection to the lobby. It outlives the lobby's page while the player waits for a game, so that they can play
// on elsewhere and be called.

import { computed, effect, signal, untracked } from '@preact/signals';
import { PING_AFTER_MS } from '../../protocol/heartbeat.ts';
import type { Challenge, LobbyEvent, LobbyMessage, Waiting } from '../../protocol/lobby.ts';
import { request } from '../api/http.ts';
import type { ReconnectingSocket } from '../api/reconnecting-socket.ts';
import type { FailureCode } from '../messages/failures.ts';
import { beSomeone, refreshMe } from '../session/session.ts';
import { openSocket } from '../session/socket.ts';

type Seek = Extract<LobbyMessage, { type: 'seek' }>;

export const waiting = signal<readonly Waiting[]>([]);
export const seeking = signal<Seek | undefined>(undefined);
/** Until when aborted games delay the seek. */
export const delayedUntil = signal(0);
export const seekFailure = signal<FailureCode | undefined>(undefined);
/** The player's own. A friend may accept one at any moment. */
export const openChallenges = signal<readonly Challenge[]>([]);
/** A game that has just been made for the player. Whoever leads them to it clears this. */
export const calledTo = signal<string | undefined>(undefined);

const viewers = signal(0);
const socket = signal<ReconnectingSocket<LobbyEvent, LobbyMessage> | undefined>(undefined);
export const isLobbyUp = computed(() => socket.value?.isConnected.value ?? false);

const called = new Set<string>();

/** Calls the player to a game that has been made for them, once. */
export function call(gameId: string): void {
  if (called.has(gameId)) return;
  called.add(gameId);
  calledTo.value = gameId;
  seeking.value = undefined;
  if (openChallenges.value.length > 0) void refreshChallenges();
}

export async function refreshChallenges(): Promise<void> {
  const answer = await request<{ challenges: Challenge[] }>('challenges').catch(() => undefined);
  if (!answer) return;
  // One that is gone may have been accepted.
  if (openChallenges.value.some(({ id }) => !answer.challenges.some((open) => open.id === id))) void refreshMe();
  openChallenges.value = answer.challenges;
}

const isWaiting = computed(() => seeking.value !== undefined || openChallenges.value.length > 0);

/**
 * A frozen page's socket stays open, but the page could not answer a call. It seeks again when it is resumed.
 * Where the browser gives no warning, the server's probe finds it out.
 */
const isFrozen = signal(false);
for (const type of ['freeze', 'resume']) {
  document.addEventListener(type, () => {
    isFrozen.value = type === 'freeze';
  });
}

function sendSeek(): void {
  if (seeking.value) socket.value?.send(seeking.value);
}

function connect(): ReconnectingSocket<LobbyEvent, LobbyMessage> {
  return openSocket<LobbyEvent, LobbyMessage>('lobby', {
    pingAfterMs: computed(() => PING_AFTER_MS[seeking.value || viewers.value > 0 ? 'lobby' : 'idleLobby']),
    onOpen() {
      sendSeek();
      // A call may have come while the link was down.
      if (isWaiting.value) void refreshMe();
    },
    onMessage(event) {
      if (event.type === 'lobby') waiting.value = event.waiting;
      else if (event.type === 'paired') call(event.gameId);
      else if (event.type === 'probe') socket.value?.send({ type: 'here' });
      else if (event.type === 'lapsed') sendSeek();
      else if (event.type === 'delayed') delayedUntil.value = Date.now() + event.ms;
      else {
        if (event.type === 'error') seekFailure.value = event.code;
        seeking.value = undefined;
        void refreshMe();
      }
    },
  });
}

const isWanted = computed(() => !isFrozen.value && (viewers.value > 0 || isWaiting.value));

effect(() => {
  if (!isWanted.value) return;
  const own = untracked(connect);
  socket.value = own;
  return () => {
    own.close();
    socket.value = undefined;
    waiting.value = [];
  };
});

/** Keeps the link open until the returned function is called. */
export function viewLobby(): () => void {
  viewers.value++;
  return () => {
    viewers.value--;
  };
}

export async function seek(terms: Omit<Seek, 'type'>): Promise<void> {
  seekFailure.value = undefined;
  delayedUntil.value = 0;
  await beSomeone();
  seeking.value = { type: 'seek', ...terms, probed: true };
  if (isLobbyUp.value) sendSeek();
}

export function cancelSeek(): void {
  socket.value?.send({ type: 'cancel' });
  seeking.value = undefined;
}
