import { signal } from '@preact/signals';
import { describe, expect, test } from 'vitest';
import { PING_AFTER_MS } from '../../protocol/heartbeat.ts';
import { SESSION_ENDED } from '../../protocol/refusals.ts';
import { ReconnectingSocket } from './reconnecting-socket.ts';

const MOVE = { type: 'move' };

/** A socket on a fake clock and network. `log` lists what it did, each with its time. */
function setUp(onMessage = () => {}) {
  let now = 0;
  const timers = new Set();
  const listeners = new Set();
  const [log, sockets, checks] = [[], [], []];
  const record = (what) => log.push(`${now} ${what}`);
  const pingAfterMs = signal(PING_AFTER_MS.game);
  const environment = {
    now: () => now,
    setTimer(ms, callback) {
      const timer = { at: now + Math.max(0, ms), callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    openSocket() {
      record('connect');
      const fake = { OPEN: 1, readyState: 0, send: (text) => record(JSON.parse(text).type) };
      sockets.push(Object.assign(fake, { close: () => Object.assign(fake, { readyState: 3 }) }));
      return fake;
    },
    checkHealth(timeoutMs) {
      record('check');
      return new Promise((resolve) => checks.push({ timeoutMs, resolve }));
    },
    watch(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    onSessionEnded: () => record('session ended'),
  };
  const socket = new ReconnectingSocket(environment, {
    pingAfterMs,
    onOpen: () => record('open'),
    onMessage({ type }) {
      record(`got ${type}`);
      onMessage(socket);
    },
  });
  return {
    socket,
    sockets,
    checks,
    timers,
    listeners,
    pingAfterMs,
    /** What it has done since the last call. */
    drain: () => log.splice(0),
    runUntil(time) {
      for (;;) {
        const [next] = [...timers].sort((a, b) => a.at - b.at);
        if (!next || next.at > time) break;
        timers.delete(next);
        now = Math.max(now, next.at);
        next.callback();
      }
      now = time;
    },
    /** Time passes and no timer fires, as in a throttled tab. */
    skipTo(time) {
      now = time;
    },
    receive: (type) => Object.assign(sockets.at(-1), { readyState: 1 }).onmessage({ data: JSON.stringify({ type }) }),
    serverCloses: (code = 1006) => sockets.at(-1).onclose({ code }),
    async answerCheck(isHealthy, index = -1) {
      checks.at(index).resolve(isHealthy);
      await Promise.resolve();
    },
    emit(change) {
      for (const listener of listeners) listener(change);
    },
  };
}

/** Connected at the time `roundTripMs`, with an empty log. */
function connected(roundTripMs = 0) {
  const world = setUp();
  world.runUntil(roundTripMs);
  world.receive('game');
  world.drain();
  return world;
}

test('it sends nothing until it is open, and is connected once the first message has been handled', () => {
  const { socket, receive, drain } = setUp();
  expect([socket.send(MOVE), socket.isConnected.value]).toEqual([false, false]);
  receive('game');
  expect([socket.send(MOVE), socket.isConnected.value]).toEqual([true, true]);
  receive('said');
  receive('pong');
  expect(drain()).toEqual(['0 connect', '0 got game', '0 open', '0 move', '0 got said']);
});

describe('pings', () => {
  test('a quiet game pings 15 times a minute', () => {
    const { runUntil, receive, drain } = connected();
    const times = Array.from({ length: 15 }, (_, index) => 4000 * (index + 1));
    for (const time of times) {
      runUntil(time);
      receive('pong');
    }
    expect(drain()).toEqual(times.map((time) => `${time} ping`));
  });

  test('any message from the server puts off the next one', () => {
    const { socket, runUntil, receive, drain } = connected();
    runUntil(3000);
    receive('game');
    runUntil(7000);
    expect([drain(), socket.lastMessageAt]).toEqual([['3000 got game', '7000 ping'], 3000]);
  });

  test('a new interval applies to the silence that has already passed', () => {
    const { pingAfterMs, runUntil, drain } = connected();
    pingAfterMs.value = 20_000;
    runUntil(9000);
    pingAfterMs.value = 5000;
    runUntil(9000);
    expect(drain()).toEqual(['9000 ping']);
  });
});

describe('a connection that dies silently', () => {
  test.each([
    [100, 4100, 5600],
    [800, 4800, 7200],
  ])('with a round trip of %i ms is pinged at %i and replaced at %i', (roundTripMs, pingAt, deadAt) => {
    const { socket, sockets, runUntil, drain } = connected(roundTripMs);
    runUntil(deadAt);
    expect(drain()).toEqual([`${pingAt} ping`, `${deadAt} connect`]);
    expect([socket.isConnected.value, sockets[0].readyState]).toEqual([false, 3]);
  });

  test('is found sooner by a request that gets no answer', () => {
    const { socket, runUntil, drain } = connected();
    runUntil(1000);
    socket.request(MOVE);
    runUntil(2500);
    expect(drain()).toEqual(['1000 move', '1750 ping', '2500 connect']);
  });

  test('needs no health check if the next one opens at once', () => {
    const { runUntil, receive, drain } = connected();
    runUntil(5600);
    receive('game');
    runUntil(9000);
    expect(drain()).toEqual(['4000 ping', '5500 connect', '5600 got game', '5600 open']);
  });

  test('does not wait for the next one if that hangs, once the server is healthy', async () => {
    const { sockets, runUntil, answerCheck, drain } = connected();
    runUntil(6500);
    await answerCheck(true);
    await answerCheck(true, 0);
    runUntil(8000);
    expect(drain()).toEqual(['4000 ping', '5500 connect', '6000 check', '6500 check', '6500 connect']);
    expect(sockets[1].readyState).toBe(3);
  });

  test('is replaced even if the socket is stuck closing, and cannot send the ping', () => {
    const { sockets, runUntil, drain } = connected();
    sockets[0].readyState = 2;
    runUntil(5500);
    expect(drain()).toEqual(['5500 connect']);
  });
});

describe('a request', () => {
  test('that is answered in time costs no ping', () => {
    const { socket, runUntil, receive, drain } = connected();
    socket.request(MOVE);
    runUntil(700);
    receive('game');
    runUntil(4600);
    expect(drain()).toEqual(['0 move', '700 got game']);
  });

  test('that the server is slow to answer keeps a connection that answers the ping', () => {
    const { socket, runUntil, receive, drain } = connected();
    socket.request(MOVE);
    runUntil(800);
    receive('pong');
    runUntil(4000);
    expect([drain(), socket.isConnected.value]).toEqual([['0 move', '750 ping'], true]);
  });

  test('leaves its ping time to be answered when the timer fires late', () => {
    const { socket, skipTo, runUntil, drain } = connected();
    socket.request(MOVE);
    skipTo(60_000);
    runUntil(60_750);
    expect(drain()).toEqual(['0 move', '60000 ping', '60750 connect']);
  });

  test('does not extend the timeout of an earlier ping', () => {
    const { socket, runUntil, drain } = connected();
    runUntil(5000);
    socket.request(MOVE);
    runUntil(5500);
    expect(drain()).toEqual(['4000 ping', '5000 move', '5500 connect']);
  });
});

describe('reconnecting', () => {
  test('is tried at once, and then only when a health check passes', async () => {
    const { runUntil, serverCloses, answerCheck, receive, drain } = connected();
    serverCloses();
    serverCloses();
    runUntil(500);
    await answerCheck(false);
    runUntil(1000);
    await answerCheck(true);
    receive('game');
    runUntil(3000);
    expect(drain()).toEqual(['0 connect', '500 check', '1000 check', '1000 connect', '1000 got game', '1000 open']);
  });

  test('backs off after a minute, and gives one check in eight longer', () => {
    const { checks, runUntil, serverCloses, drain } = setUp();
    serverCloses();
    runUntil(59_000);
    drain();
    runUntil(68_000);
    expect(drain()).toEqual(['59500 check', '60000 check', '64000 check', '68000 check']);
    expect(checks.slice(6, 9).map(({ timeoutMs }) => timeoutMs)).toEqual([2000, 3500, 2000]);
  });

  test('gives each handshake half as long again, up to 15 s, until one succeeds', async () => {
    const { runUntil, answerCheck, receive, serverCloses, drain } = setUp();
    let time = 0;
    for (const timeoutMs of [3500, 5250, 7875, 11_812.5, 15_000, 15_000]) {
      drain();
      time += timeoutMs;
      runUntil(time);
      expect(drain()).toEqual([`${time} check`]);
      await answerCheck(true);
    }
    receive('game');
    serverCloses();
    drain();
    runUntil(time + 3500);
    expect(drain()).toEqual([`${time + 3500} check`]);
  });

  test('waits when the session has ended, and follows a new session at once', () => {
    const { socket, runUntil, serverCloses, emit, drain } = connected();
    serverCloses(SESSION_ENDED);
    expect(socket.isConnected.value).toBe(false);
    runUntil(600);
    emit('session');
    runUntil(2000);
    expect(drain()).toEqual(['0 session ended', '500 check', '600 connect']);
  });
});

describe('a change in the browser', () => {
  test.each([
    ['visible', ['0 ping', '1500 connect']],
    ['online', ['0 connect']],
    ['offline', ['0 connect']],
    ['session', ['0 connect']],
  ])('%s tests or replaces an open connection', (change, expected) => {
    const { emit, runUntil, drain } = connected();
    emit(change);
    runUntil(1500);
    expect(drain()).toEqual(expected);
  });

  test('visible leaves a handshake alone, and cuts short the wait between checks', () => {
    const { emit, serverCloses, runUntil, drain } = setUp();
    emit('visible');
    serverCloses();
    runUntil(100);
    emit('visible');
    runUntil(1000);
    expect(drain()).toEqual(['0 connect', '100 connect']);
  });
});

describe('closing', () => {
  test('leaves no timer or listener, and ignores a health check that was on its way', async () => {
    const { socket, timers, listeners, pingAfterMs, serverCloses, runUntil, answerCheck, drain } = setUp();
    serverCloses();
    runUntil(500);
    socket.close();
    await answerCheck(true);
    pingAfterMs.value = 1;
    expect([drain(), timers.size, listeners.size]).toEqual([['0 connect', '500 check'], 0, 0]);
  });

  test('from the handler of the first message opens nothing', () => {
    const { socket, timers, receive, drain } = setUp((own) => own.close());
    receive('game');
    expect([drain(), timers.size, socket.isConnected.value]).toEqual([['0 connect', '0 got game'], 0, false]);
  });
});
