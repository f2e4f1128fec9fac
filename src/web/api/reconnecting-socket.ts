// A WebSocket that comes back by itself, and notices when the network has gone without a word.

import { signal, untracked } from '@preact/signals';
import type { SocketEvent } from '../../protocol/game.ts';
import { SESSION_ENDED } from '../../protocol/refusals.ts';
import { identity, refreshMe } from '../session/session.ts';

const BEAT_MS = 500;
/** A ping may take three times as long as the last answer did, and at least this long. */
const LEAST_PING_MS = 1500;
/** How long a handshake may take. It grows while handshakes fail. */
const FIRST_PATIENCE_MS = 3500;
const MOST_PATIENCE_MS = 15_000;
/** After this long down, it knocks less often, to spare the battery. */
const EAGER_MS = 60_000;

interface Handlers<News> {
  /** After this long with no news, the link checks that it is alive. */
  quietMs(): number;
  onOpen(): void;
  onNews(news: News | Exclude<SocketEvent, { type: 'pong' }>): void;
}

export class Link<News extends { type: string }, Message> {
  readonly isUp = signal(false);
  readonly #path: string;
  readonly #handlers: Handlers<News>;
  readonly #timer = setInterval(() => this.#beat(), BEAT_MS);
  readonly #stopFollowing: () => void;
  #socket: WebSocket | undefined;
  #heardAt = Date.now();
  #askedAt: number | undefined;
  #knockedAt = 0;
  #knocks = 0;
  #patience = FIRST_PATIENCE_MS;
  #roundTrip = 0;
  #isClosed = false;

  constructor(path: string, handlers: Handlers<News>) {
    this.#path = path;
    this.#handlers = handlers;
    addEventListener('online', this.#wake);
    addEventListener('offline', this.#wake);
    document.addEventListener('visibilitychange', this.#wake);
    // Connects now, and again for another player, since a socket speaks for the session that it was opened with.
    this.#stopFollowing = identity.subscribe(() => untracked(() => this.reconnect()));
  }

  /** When the server was last heard. */
  get heardAt(): number {
    return this.#heardAt;
  }

  /** False if the link is down, and the message was not sent. */
  send(message: Message | { type: 'ping' }): boolean {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  reconnect(): void {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/${this.#path}/socket`);
    this.#socket = socket;
    this.#askedAt = Date.now();
    socket.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      if (this.#askedAt !== undefined) this.#roundTrip = Math.min(this.#heardAt - this.#askedAt, MOST_PATIENCE_MS / 3);
      this.#askedAt = undefined;
      const news = JSON.parse(data);
      if (news.type !== 'pong') this.#handlers.onNews(news);
      // The server speaks first, so by now the page knows how things stand.
      if (this.#socket !== socket || this.isUp.peek()) return;
      this.isUp.value = true;
      this.#patience = Math.max(FIRST_PATIENCE_MS, 3 * this.#roundTrip);
      this.#handlers.onOpen();
    };
    socket.onclose = ({ code }) => {
      if (code !== SESSION_ENDED) return this.#lost();
      // The cookie of the next session may still be on its way, so there is no hurry.
      this.#drop();
      void refreshMe();
    };
  }

  close(): void {
    this.#isClosed = true;
    this.#stopFollowing();
    clearInterval(this.#timer);
    removeEventListener('online', this.#wake);
    removeEventListener('offline', this.#wake);
    document.removeEventListener('visibilitychange', this.#wake);
    this.#drop();
  }

  #drop(): void {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.isUp.value = false;
  }

  #lost(): void {
    if (this.isUp.peek()) this.reconnect();
    else this.#drop();
  }

  /** After sleep or a change of network, an open socket may be dead. One that is down is tried at once. */
  readonly #wake = (event: Event) => {
    if (document.hidden) return;
    if (event.type === 'online' || !this.#socket) this.reconnect();
    else if (event.type === 'offline') this.#lost();
    else if (this.send({ type: 'ping' })) this.#askedAt ??= Date.now();
  };

  #beat(): void {
    const now = Date.now();
    if (!this.#socket) {
      if (now - this.#knockedAt >= (now - this.#heardAt < EAGER_MS ? 0 : 4000)) this.#knock();
    } else if (this.#askedAt === undefined) {
      if (now - this.#heardAt > this.#handlers.quietMs() && this.send({ type: 'ping' })) this.#askedAt = now;
    } else if (
      now - this.#askedAt >
      (this.isUp.peek() ? Math.max(LEAST_PING_MS, 3 * this.#roundTrip) : this.#patience)
    ) {
      if (!this.isUp.peek()) this.#patience = Math.min(MOST_PATIENCE_MS, this.#patience * 1.5);
      this.#drop();
      this.#knock();
    }
  }

  /** Browsers delay a WebSocket by seconds after repeated failures, so a plain request finds when the server is back. */
  #knock(): void {
    this.#knockedAt = Date.now();
    const waiting = new AbortController();
    // A browser allows six requests at a time, and those sent into a dead network must make way. A few wait
    // longer, for a network that is merely slow.
    setTimeout(() => waiting.abort(), ++this.#knocks % 8 === 0 ? this.#patience : 2000);
    fetch('/healthz', { cache: 'no-store', credentials: 'omit', signal: waiting.signal }).then(
      ({ ok }) => ok && !this.#socket && !this.#isClosed && this.reconnect(),
      () => {},
    );
  }
}
