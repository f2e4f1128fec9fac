// The connection to the lobby. It outlives the lobby's page while the player waits for a game, so that they can play
// on elsewhere until they are paired.

import { computed, effect, signal, untracked } from '@preact/signals';
import type { Challenge } from '../../protocol/challenges.ts';
import { PING_AFTER_MS } from '../../protocol/heartbeat.ts';
import type { LobbyEvent, LobbyMessage, Waiting } from '../../protocol/lobby.ts';
import { request } from '../api/http.ts';
import type { ReconnectingSocket } from '../api/reconnecting-socket.ts';
import type { FailureCode } from '../messages/failures.ts';
import { ensureSession, refreshMe } from '../session/session.ts';
import { openSocket } from '../session/socket.ts';

type Seek = Extract<LobbyMessage, { type: 'seek' }>;

export const waiting = signal<readonly Waiting[]>([]);
export const seeking = signal<Seek | undefined>(undefined);
/** Until when aborted games delay the seek. */
export const delayedUntil = signal(0);
export const seekFailure = signal<FailureCode | undefined>(undefined);
/** The player's own. A friend may accept one at any moment. */
export const openChallenges = signal<readonly Challenge[]>([]);
/** A game that has just been made for the player. `ActiveGameLink` takes them to it, and clears this. */
export const pairedGameId = signal<string | undefined>(undefined);

const openPages = signal(0);
const socket = signal<ReconnectingSocket<LobbyEvent, LobbyMessage> | undefined>(undefined);
export const isLobbyConnected = computed(() => socket.value?.isConnected.value ?? false);

const announced = new Set<string>();

/** Announces a game that has been made for the player, once for each game. */
export function announcePairing(gameId: string): void {
  if (announced.has(gameId)) return;
  announced.add(gameId);
  pairedGameId.value = gameId;
  seeking.value = undefined;
  if (openChallenges.value.length > 0) void refreshChallenges();
}

let lastPairedId: string | undefined;

/** Whether the lobby has just paired the player into this game. It is true only once for each pairing. */
export function takeFreshPairing(gameId: string): boolean {
  const isFresh = lastPairedId === gameId;
  lastPairedId = undefined;
  return isFresh;
}

export async function refreshChallenges(): Promise<void> {
  const response = await request<{ challenges: Challenge[] }>('challenges').catch(() => undefined);
  if (!response) return;
  // One that is gone may have been accepted.
  if (openChallenges.value.some(({ id }) => !response.challenges.some((open) => open.id === id))) void refreshMe();
  openChallenges.value = response.challenges;
}

const isWaiting = computed(
  () => seeking.value !== undefined || openChallenges.value.some(({ daysPerMove }) => !daysPerMove),
);

/**
 * A frozen page's socket stays open, but the page could not join a game. It seeks again when it is resumed.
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
    pingAfterMs: computed(() => PING_AFTER_MS[seeking.value || openPages.value > 0 ? 'lobby' : 'idleLobby']),
    onOpen() {
      sendSeek();
      // The player may have been paired while the socket was down.
      if (isWaiting.value) void refreshMe();
    },
    onMessage(event) {
      if (event.type === 'lobby') waiting.value = event.waiting;
      else if (event.type === 'paired') {
        lastPairedId = event.gameId;
        announcePairing(event.gameId);
      } else if (event.type === 'probe') socket.value?.send({ type: 'here' });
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

const needsSocket = computed(() => !isFrozen.value && (openPages.value > 0 || isWaiting.value));

effect(() => {
  if (!needsSocket.value) return;
  const own = untracked(connect);
  socket.value = own;
  return () => {
    own.close();
    socket.value = undefined;
    waiting.value = [];
  };
});

/** Keeps the socket open until the returned function is called. */
export function viewLobby(): () => void {
  openPages.value++;
  return () => {
    openPages.value--;
  };
}

export async function seek(terms: Omit<Seek, 'type'>): Promise<void> {
  seekFailure.value = undefined;
  delayedUntil.value = 0;
  await ensureSession();
  seeking.value = { type: 'seek', ...terms, probed: true };
  if (isLobbyConnected.value) sendSeek();
}

export function cancelSeek(): void {
  socket.value?.send({ type: 'cancel' });
  seeking.value = undefined;
}
