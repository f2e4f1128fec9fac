// A client of the wire, as an outside program would be.

import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';

class Socket extends EventEmitter {
  /** What has come, and has not yet been passed over by `until`. */
  inbox = [];

  constructor(ws) {
    super();
    this.ws = ws;
    this.closed = new Promise((resolve) => ws.on('close', resolve).on('error', () => {}));
    ws.on('message', (data) => {
      const message = JSON.parse(data);
      if (message.type === 'game') this.game = message;
      this.inbox.push(message);
      this.emit('message', message);
    });
  }

  send(message) {
    this.ws.send(typeof message === 'string' ? message : JSON.stringify(message));
  }

  async until(test) {
    for (;;) {
      while (this.inbox.length > 0) {
        const message = this.inbox.shift();
        if (test(message)) return message;
      }
      await once(this, 'message');
    }
  }

  next = (type) => this.until((message) => message.type === type);
  state = async (test) =>
    this.game && test(this.game) ? this.game : this.until((message) => message.type === 'game' && test(message));
  ended = () => this.state(({ result }) => result);

  async refusal(message) {
    this.send(message);
    return (await this.next('error')).code;
  }

  close() {
    this.ws.close();
    return this.closed;
  }
}

export class Visitor {
  cookie = '';

  constructor(site, headers = {}) {
    this.site = site;
    this.headers = headers;
  }

  /** The same player at another site, or at one process of it. */
  on(site) {
    return Object.assign(new Visitor(site), this, { site });
  }

  async request(path, body, headers = {}) {
    const sent =
      body === undefined ? {} : { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) };
    const type = body === undefined ? {} : { 'content-type': 'application/json' };
    const response = await fetch(this.site.url + path, {
      ...sent,
      headers: { cookie: this.cookie, ...type, ...this.headers, ...headers },
    });
    this.cookie = response.headers.getSetCookie().at(-1)?.split(';')[0] ?? this.cookie;
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  /** The answer to a request that must succeed. */
  async ok(path, body) {
    const response = await this.request(path, body);
    if (response.status !== 200) throw new Error(`${path}: ${response.status} ${JSON.stringify(response.body)}`);
    return response.body;
  }

  async refusal(path, body, headers) {
    const response = await this.request(path, body, headers);
    return `${response.status} ${response.body.code}`;
  }

  /** The same account, as a program that has only a token. */
  async withToken() {
    const { id: tokenId, token } = await this.ok('/api/me/tokens', {});
    const program = new Visitor(this.site, { authorization: `Bearer ${token}` });
    return Object.assign(program, { id: this.id, name: this.name, tokenId, token });
  }

  async enter(path, body) {
    return Object.assign(this, await this.ok(path, body));
  }

  async connect(path, options = {}) {
    const ws = new WebSocket(this.site.url.replace('http', 'ws') + path, {
      headers: { cookie: this.cookie, ...this.headers },
      ...options,
    });
    const socket = new Socket(ws);
    await once(ws, 'open');
    return socket;
  }

  async join(gameId, options) {
    const socket = await this.connect(`/api/games/${gameId}/socket`, options);
    await socket.state(() => true);
    return socket;
  }
}

/** Both players' sockets by side, once the server has seen them together. */
export async function sitDown(id, a, b) {
  const sockets = [await a.join(id), await b.join(id)];
  const { players, version } = sockets[1].game;
  await sockets[0].state((game) => game.version >= version);
  const order = players.x.id === a.id ? [0, 1] : [1, 0];
  const [x, o] = order.map((index) => sockets[index]);
  const [playerX, playerO] = order.map((index) => [a, b][index]);
  const play = async (pos) => {
    for (const point of pos.match(/[a-z]\d+/g)) {
      const ply = x.game.moves.length;
      (ply % 2 === 0 ? x : o).send({ type: 'move', ply, point });
      await Promise.all([x, o].map((socket) => socket.state(({ moves }) => moves.length > ply)));
    }
    return x.game;
  };
  return { id, x, o, playerX, playerO, play };
}

export async function startGame(a, b, terms = {}) {
  const { id } = await a.ok('/api/challenges', { rated: false, clock: null, side: 'x', ...terms });
  return sitDown((await b.ok(`/api/challenges/${id}/accept`, {})).gameId, a, b);
}

export const X_WINS = 'h8a1i8a2j8a3k8a4l8';

export const SLOW = { rated: false, clock: null, daysPerMove: 3 };

/** A slow game in which `b`, who accepts, has X. Nobody connects to it. */
export async function startSlowGame(a, b, terms = {}) {
  const challenge = await a.ok('/api/challenges', { ...SLOW, ...terms });
  const { gameId: id } = await b.ok(`/api/challenges/${challenge.id}/accept`, {});
  const path = `/api/games/${id}`;
  const play = async (pos) => {
    let game = await a.ok(path);
    for (const point of pos.match(/[a-z]\d+/g)) {
      const ply = game.moves.length;
      const mover = game.players[ply % 2 === 0 ? 'x' : 'o'].id === a.id ? a : b;
      game = await mover.ok(`${path}/moves`, { ply, point });
    }
    return game;
  };
  return { id, path, play, send: (player, message) => player.ok(`${path}/messages`, message) };
}
