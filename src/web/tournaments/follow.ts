// The tournaments that this tab follows: the one on the screen, and those that the player is in, wherever they look.

import { computed, effect, signal, untracked } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { PING_AFTER_MS } from '../../protocol/heartbeat.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { TournamentEvent, TournamentView } from '../../protocol/tournaments.ts';
import { useQuery } from '../api/hooks.ts';
import { announcePairing } from '../online/lobby.ts';
import { me, refreshMe, sessionVersion } from '../session/session.ts';
import { openSocket } from '../session/socket.ts';

/** A player sees how their game ended before the next one opens. */
const RESULT_MS = 3000;
const LATE_SOCKET_MS = 2500;

/** `skew` is the device's time less the site's. */
export type View = TournamentView & { readonly skew: number };

function goToGame(gameId: string): void {
  const isAtGame = location.pathname.startsWith(pathTo('game', ''));
  setTimeout(() => announcePairing(gameId), isAtGame ? RESULT_MS : 0);
}

function follow(id: string, path = '') {
  const view = signal<View | undefined>(undefined);
  const socket = openSocket<TournamentEvent, never>(`tournaments/${encodeURIComponent(id)}${path}`, {
    pingAfterMs: signal(PING_AFTER_MS.tournament),
    onOpen() {},
    onMessage(event) {
      if (event.type !== 'tournament') return;
      const before = view.value;
      const after = { ...before, ...event, skew: Date.now() - event.now } as View;
      view.value = after;
      if (after.own?.gameId && after.own.gameId !== before?.own?.gameId) goToGame(after.own.gameId);
      const isListed = me.value?.tournaments?.some((own) => own.id === id) ?? false;
      const isIn = after.summary.state !== 'finished' && ['in', 'absent'].includes(after.own?.status ?? '');
      if ((event.summary || event.own?.status !== before?.own?.status) && isListed !== isIn) void refreshMe();
    },
  });
  return { view, socket };
}

type Followed = ReturnType<typeof follow>;

const viewedId = signal<string | undefined>(undefined);
const followed = signal<ReadonlyMap<string, Followed>>(new Map());

export function startFollowing(): void {
  const wanted = computed(() => [viewedId.value, ...(me.value?.tournaments ?? []).map(({ id }) => id)].join(' '));
  effect(() => {
    const ids = new Set(wanted.value.split(' ').filter(Boolean));
    untracked(() => {
      for (const [id, { socket }] of followed.value) if (!ids.has(id)) socket.close();
      followed.value = new Map([...ids].map((id) => [id, followed.value.get(id) ?? follow(id)]));
    });
  });
}

/** A socket cannot say why it failed to open, so if it is late the tournament is asked for. */
function useRefusal(id: string, hasView: boolean) {
  const key = `${id} ${sessionVersion.value}`;
  const [lateKey, setLateKey] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setLateKey(key), LATE_SOCKET_MS);
    return () => clearTimeout(timer);
  }, [key]);
  const { failure, reload } = useQuery(
    lateKey === key && !hasView ? `tournaments/${encodeURIComponent(id)}` : undefined,
  );
  const refusal = failure === 'malformed' ? 'not-found' : failure;
  return { failure: refusal, reload, isRefused: refusal === 'not-found' || refusal === 'signed-out' };
}

const stateOf = (own: Followed | undefined) => ({
  view: own?.view.value,
  isConnected: own?.socket.isConnected.value ?? false,
});

export function useTournament(id: string) {
  const state = stateOf(followed.value.get(id));
  const refusal = useRefusal(id, state.view !== undefined);
  useLayoutEffect(() => {
    viewedId.value = refusal.isRefused ? undefined : id;
    return () => {
      viewedId.value = undefined;
    };
  }, [id, refusal.isRefused]);
  return { ...state, ...refusal };
}

/** With every board, on one socket. */
export function useProjector(id: string) {
  const own = useMemo(() => follow(id, '/boards'), [id]);
  const state = stateOf(own);
  const refusal = useRefusal(id, state.view !== undefined);
  useEffect(() => () => own.socket.close(), [own]);
  useEffect(() => void (refusal.isRefused && own.socket.close()), [refusal.isRefused]);
  return { ...state, ...refusal };
}
