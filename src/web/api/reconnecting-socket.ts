// A WebSocket that reconnects by itself, and uses pings to detect a connection that has died without closing.

import { type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { SocketEvent } from '../../protocol/game.ts';
import { SESSION_ENDED } from '../../protocol/refusals.ts';

/** A reply may take three times as long as the last one did, within these bounds. */
const MIN_REPLY_TIMEOUT_MS = 1500;
const MAX_TIMEOUT_MS = 15_000;
/** The handshake timeout starts here, and grows by half with each handshake that times out. */
const MIN_HANDSHAKE_TIMEOUT_MS = 3500;
/** While disconnected it polls the server's health. After a minute it backs off, to spare the battery. */
const POLL_MS = 500;
const BACKOFF_AFTER_MS = 60_000;
const BACKOFF_POLL_MS = 4000;
const HEALTH_TIMEOUT_MS = 2000;

/** `session` means that the browser's session has become another one. */
export type Change = 'online' | 'offline' | 'visible' | 'session';

type Cancel = () => void;

/** The clock, the network and the browser's events. Tests pass fakes. */
export interface SocketEnvironment {
  now(): number;
  setTimer(ms: number, callback: () => void): Cancel;
  openSocket(): WebSocket;
  /** Resolves to whether the server answered within the timeout. It never rejects. */
  checkHealth(timeoutMs: number): Promise<boolean>;
  watch(listener: (change: Change) => void): Cancel;
  onSessionEnded(): void;
}

export interface SocketOptions<Incoming> {
  /** After this long with no message from the server, it pings. */
  readonly pingAfterMs: ReadonlySignal<number>;
  /** Called on each connection, after its first message. The server always sends one. */
  onOpen(): void;
  onMessage(message: Incoming | Exclude<SocketEvent, { type: 'pong' }>): void;
}

export class ReconnectingSocket<Incoming, Outgoing> {
  readonly isConnected = signal(false);
  readonly #environment: SocketEnvironment;
  readonly #options: SocketOptions<Incoming>;
  readonly #subscriptions: Cancel[];
  #socket: WebSocket | undefined;
  #lastMessageAt: number;
  /** The handshake, ping or request that awaits a reply. Any message from the server counts as that reply. */
  #pending: { readonly since: number; readonly needsPing?: boolean } | undefined;
  #roundTripMs = 0;
  #handshakeTimeoutMs = MIN_HANDSHAKE_TIMEOUT_MS;
  #healthChecks = 0;
  #cancelDeadline: Cancel | undefined;
  /** Set for as long as it polls. */
  #cancelPoll: Cancel | undefined;

  constructor(environment: SocketEnvironment, options: SocketOptions<Incoming>) {
    this.#environment = environment;
    this.#options = options;
    this.#lastMessageAt = environment.now();
    this.#connect();
    this.#subscriptions = [
      environment.watch((change) => untracked(() => this.#onChange(change))),
      options.pingAfterMs.subscribe(() => this.#scheduleDeadline()),
    ];
  }

  get lastMessageAt(): number {
    return this.#lastMessageAt;
  }

  /** False if the socket is not open, and the message was not sent. */
  send(message: Outgoing | { type: 'ping' }): boolean {
    const socket = this.#socket;
    if (!socket || socket.readyState !== socket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  /** Sends a message that the server always answers, so that a missing answer shows a dead connection. */
  request(message: Outgoing): void {
    if (!this.send(message)) return;
    this.#pending ??= { since: this.#environment.now(), needsPing: true };
    this.#scheduleDeadline();
  }

  close(): void {
    for (const cancel of this.#subscriptions) cancel();
    this.#disconnect();
  }

  #connect(): void {
    this.#disconnect();
    const socket = this.#environment.openSocket();
    this.#socket = socket;
    this.#pending = { since: this.#environment.now() };
    socket.onmessage = ({ data }) => this.#receive(socket, JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code !== SESSION_ENDED) return this.#onLost();
      // The cookie of the next session may still be on its way, so it does not reconnect at once.
      this.#disconnect();
      this.#schedulePoll();
      this.#environment.onSessionEnded();
    };
    this.#scheduleDeadline();
  }

  #disconnect(): void {
    this.#cancelDeadline?.();
    this.#stopPolling();
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.isConnected.value = false;
  }

  #receive(socket: WebSocket, message: Incoming & SocketEvent): void {
    const now = this.#environment.now();
    this.#lastMessageAt = now;
    if (this.#pending) this.#roundTripMs = Math.min(now - this.#pending.since, MAX_TIMEOUT_MS / 3);
    this.#pending = undefined;
    this.#stopPolling();
    this.#scheduleDeadline();
    if (message.type !== 'pong') this.#options.onMessage(message);
    // The handler may have closed the socket.
    if (this.#socket !== socket || this.isConnected.peek()) return;
    this.#handshakeTimeoutMs = Math.max(MIN_HANDSHAKE_TIMEOUT_MS, 3 * this.#roundTripMs);
    this.isConnected.value = true;
    this.#options.onOpen();
  }

  /** A connection that worked is reopened at once. A failed handshake falls back on polling. */
  #onLost(): void {
    if (this.isConnected.peek()) {
      this.#connect();
    } else {
      this.#disconnect();
      this.#schedulePoll();
    }
  }

  /** After sleep or a change of network, an open socket may be dead. A closed one is tried at once. */
  #onChange(change: Change): void {
    // A socket belongs to the session that it was opened with.
    if (change === 'session' || change === 'online' || !this.#socket) this.#connect();
    else if (change === 'offline') this.#onLost();
    else this.#ping();
  }

  #ping(): void {
    if (this.send({ type: 'ping' }) || this.isConnected.peek()) this.#pending ??= { since: this.#environment.now() };
    this.#scheduleDeadline();
  }

  /** Sets the one timer of an open or opening socket: its next ping, or the timeout of what is pending. */
  #scheduleDeadline(): void {
    this.#cancelDeadline?.();
    if (!this.#socket) return;
    const { now, setTimer } = this.#environment;
    const at = (time: number, callback: () => void) => {
      this.#cancelDeadline = setTimer(time - now(), callback);
    };
    const pending = this.#pending;
    const replyTimeoutMs = Math.max(MIN_REPLY_TIMEOUT_MS, 3 * this.#roundTripMs);
    if (!pending) {
      at(this.#lastMessageAt + this.#options.pingAfterMs.peek(), () => this.#ping());
    } else if (!this.isConnected.peek()) {
      at(pending.since + this.#handshakeTimeoutMs, () => this.#onHandshakeTimeout());
    } else if (!pending.needsPing) {
      at(pending.since + replyTimeoutMs, () => this.#onReplyTimeout());
    } else {
      // A request waits for the server's database, and a ping does not. So a ping follows a late request, and has the
      // second half of the timeout in which to show that the connection is alive.
      at(pending.since + replyTimeoutMs / 2, () => {
        this.#pending = { since: now() - replyTimeoutMs / 2 };
        this.#ping();
      });
    }
  }

  /** Perhaps only this connection died, so it opens another. That may hang if the network is down, so it also polls. */
  #onReplyTimeout(): void {
    this.#connect();
    this.#schedulePoll();
  }

  #onHandshakeTimeout(): void {
    this.#handshakeTimeoutMs = Math.min(MAX_TIMEOUT_MS, this.#handshakeTimeoutMs * 1.5);
    this.#disconnect();
    this.#poll();
  }

  /** Browsers delay a WebSocket by seconds after repeated failures, so a plain request finds when the server is back. */
  #poll(): void {
    this.#schedulePoll();
    // A browser allows six requests at a time, so those sent into a dead network must time out soon. One in eight
    // waits longer, for a network that is merely slow.
    const timeoutMs = ++this.#healthChecks % 8 === 0 ? this.#handshakeTimeoutMs : HEALTH_TIMEOUT_MS;
    void this.#environment.checkHealth(timeoutMs).then((isHealthy) => isHealthy && this.#cancelPoll && this.#connect());
  }

  #schedulePoll(): void {
    const { now, setTimer } = this.#environment;
    const delayMs = now() - this.#lastMessageAt < BACKOFF_AFTER_MS ? POLL_MS : BACKOFF_POLL_MS;
    this.#cancelPoll = setTimer(delayMs, () => this.#poll());
  }

  #stopPolling(): void {
    this.#cancelPoll?.();
    this.#cancelPoll = undefined;
  }
}
