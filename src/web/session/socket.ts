// Connects a reconnecting socket to the real browser, and to the player's session.

import { ReconnectingSocket, type SocketEnvironment, type SocketOptions } from '../api/reconnecting-socket.ts';
import { refreshMe, sessionVersion } from './session.ts';

const browser: Omit<SocketEnvironment, 'openSocket'> = {
  now: () => Date.now(),
  setTimer(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  checkHealth(timeoutMs) {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), timeoutMs);
    return fetch('/healthz', { cache: 'no-store', credentials: 'omit', signal: controller.signal }).then(
      ({ ok }) => ok,
      () => false,
    );
  },
  watch(listener) {
    // The document's `visibilitychange` bubbles to the window only in some browsers, but is captured there in all.
    const types = ['online', 'offline', 'visibilitychange'];
    const onEvent = ({ type }: Event) =>
      document.hidden || listener(type === 'online' || type === 'offline' ? type : 'visible');
    for (const type of types) addEventListener(type, onEvent, true);
    const first = sessionVersion.peek();
    const unsubscribe = sessionVersion.subscribe((current) => current !== first && listener('session'));
    return () => {
      unsubscribe();
      for (const type of types) removeEventListener(type, onEvent, true);
    };
  },
  onSessionEnded: () => void refreshMe(),
};

/** Opens `/api/<path>/socket`. */
export function openSocket<Incoming, Outgoing>(path: string, options: SocketOptions<Incoming>) {
  const url = `${location.origin.replace('http', 'ws')}/api/${path}/socket`;
  return new ReconnectingSocket<Incoming, Outgoing>({ ...browser, openSocket: () => new WebSocket(url) }, options);
}
