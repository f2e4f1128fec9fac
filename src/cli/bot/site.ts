// The site, as a program with a token sees it: requests, and sockets that come back after a cut.

import WebSocket from 'ws';
import { UsageError } from '../../arguments/arguments.ts';
import type { SocketEvent } from '../../protocol/game.ts';
import { type RefusalCode, SESSION_ENDED } from '../../protocol/refusals.ts';

const REQUEST_TIMEOUT_MS = 15_000;
/** A quiet socket is pinged, and is dead if that gets no answer. A cut is then mended within the 20 s that a game allows. */
const PING_AFTER_MS = 3000;
const DEAD_AFTER_MS = 7000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;

const TOKEN_REFUSED = 'the site refuses the token in SENK_TOKEN: it is wrong, or has been revoked';

export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor({ code, message }: { code: RefusalCode; message: string }) {
    super(message);
    this.code = code;
  }
}

interface Listener<Incoming> {
  /** Called on each connection, before its first message. */
  onOpen?(): void;
  onLost?(): void;
  onMessage(message: Incoming | SocketEvent): void;
}

export interface Socket<Outgoing> {
  /** Nothing is sent while it is not connected. */
  send(message: Outgoing): void;
  close(): void;
}

export class Site {
  readonly origin: string;
  readonly #headers: Record<string, string>;
  readonly #onTokenRefused: (error: Error) => void;

  constructor(origin: string, token: string, onTokenRefused: (error: Error) => void) {
    this.origin = origin;
    this.#headers = { authorization: `Bearer ${token}` };
    this.#onTokenRefused = onTokenRefused;
  }

  /** Calls `/api/<path>`, with a POST if there is a `body`. */
  async request<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(`${this.origin}/api/${path}`, {
      headers: { ...this.#headers, ...(body && { 'content-type': 'application/json' }) },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      redirect: 'manual',
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
      throw new Error(
        `${this.origin} cannot be reached: ${error.cause?.message || error.cause?.code || error.message}`,
      );
    });
    const answer = await response.json().catch(() => undefined);
    const moved = response.headers.get('location');
    if (moved) throw new Error(`${this.origin} redirects to ${JSON.stringify(moved)}; give that site to --site`);
    if (response.ok && answer) return answer;
    if (answer?.code === 'signed-out') throw new UsageError(TOKEN_REFUSED);
    throw answer?.code
      ? new Refusal(answer)
      : new Error(`${this.origin} does not answer as Senk does: ${response.status}`);
  }

  connect<Incoming, Outgoing>(path: string, listener: Listener<Incoming>): Socket<Outgoing> {
    const url = `${this.origin.replace(/^http/, 'ws')}/api/${path}/socket`;
    let socket: WebSocket | undefined;
    let retry: NodeJS.Timeout | undefined;
    let retryMs = FIRST_RETRY_MS;
    let isClosed = false;
    const send = (message: unknown) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
    const refused = () => this.#onTokenRefused(new UsageError(TOKEN_REFUSED));

    const open = () => {
      const own = new WebSocket(url, { headers: this.#headers });
      const ping = setTimeout(() => send({ type: 'ping' }), PING_AFTER_MS);
      const watchdog = setTimeout(() => own.terminate(), DEAD_AFTER_MS);
      socket = own;
      own.on('error', () => {}).on('open', () => listener.onOpen?.());
      own.on('unexpected-response', (_request, { statusCode }) => {
        if (statusCode === 401) refused();
        own.terminate();
      });
      own.on('message', (data) => {
        for (const timer of [ping, watchdog]) timer.refresh();
        retryMs = FIRST_RETRY_MS;
        if (!isClosed) listener.onMessage(JSON.parse(String(data)));
      });
      own.on('close', (code) => {
        for (const timer of [ping, watchdog]) clearTimeout(timer);
        if (isClosed) return;
        if (code === SESSION_ENDED) return refused();
        listener.onLost?.();
        retry = setTimeout(open, retryMs);
        retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
      });
    };
    open();
    return {
      send,
      close() {
        isClosed = true;
        clearTimeout(retry);
        socket?.terminate();
      },
    };
  }
}
