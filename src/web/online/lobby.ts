// The connection to the lobby. It outlives the lobby's page while the player waits for a game, so that they can play
// on elsewhere and be called.

import { computed, effect, signal, untracked } from '@preact/signals';
import type { LobbyMessage, LobbyNews, Waiting } from '../../protocol/lobby.ts';
import { beSomeone, me, refreshMe } from '../account/session.ts';
import type { Failure } from './api.ts';
import { Link } from './link.ts';

type Seek = Extract<LobbyMessage, { type: 'seek' }>;

export const waiting = signal<readonly Waiting[]>([]);
export const seeking = signal<Seek | undefined>(undefined);
/** Until when aborted games delay the seek. */
export const delayedUntil = signal(0);
export const seekFailure = signal<Failure['code'] | undefined>(undefined);
/** A friend may accept a challenge at any moment. */
export const hasChallenged = signal(false);
/** A game that has just been made for the player. Whoever leads them to it clears this. */
export const calledTo = signal<string | undefined>(undefined);

const viewers = signal(0);
const link = signal<Link<LobbyNews, LobbyMessage> | undefined>(undefined);
export const isLobbyUp = computed(() => link.value?.isUp.value ?? false);

function call(gameId: string): void {
  calledTo.value = gameId;
  seeking.value = undefined;
  hasChallenged.value = false;
}

const isWaiting = computed(() => seeking.value !== undefined || hasChallenged.value);

/** The games that the player was in when they began to wait. */
let known: readonly string[] = [];
effect(() => {
  if (isWaiting.value) known = me.peek()?.playing ?? [];
});

/** The call may have come while the link was down. */
async function catchUp(): Promise<void> {
  await refreshMe();
  const gameId = me.value?.playing.find((id) => !known.includes(id));
  if (gameId) call(gameId);
}

function connect(): Link<LobbyNews, LobbyMessage> {
  return new Link<LobbyNews, LobbyMessage>('lobby', {
    quietMs: () => 5000,
    onOpen() {
      if (seeking.value) link.value?.send(seeking.value);
      if (isWaiting.value) void catchUp();
    },
    onNews(news) {
      if (news.type === 'lobby') waiting.value = news.waiting;
      else if (news.type === 'paired') call(news.gameId);
      else if (news.type === 'delayed') delayedUntil.value = Date.now() + news.ms;
      else {
        if (news.type === 'error') seekFailure.value = news.code;
        seeking.value = undefined;
        void refreshMe();
      }
    },
  });
}

const isWanted = computed(() => viewers.value > 0 || isWaiting.value);

effect(() => {
  if (!isWanted.value) return;
  const own = untracked(connect);
  link.value = own;
  return () => {
    own.close();
    link.value = undefined;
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
  seeking.value = { type: 'seek', ...terms };
  if (isLobbyUp.value) link.value?.send(seeking.value);
}

export function cancelSeek(): void {
  link.value?.send({ type: 'cancel' });
  seeking.value = undefined;
}
