import { connect } from 'node:net';
import { describe, expect, test } from 'vitest';
import { openSite } from '../../testing/site.fixture.ts';
import { LIMITS } from '../limits/limits.ts';

const site = await openSite({ SENK_TRUST_PROXY: '127.0.0.1' });

const KEY = 'Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: c2l4dGVlbiBieXRlcyBvaw==\r\n';
const upgrade = (line, more = KEY) =>
  `${line} HTTP/1.1\r\nHost: senk\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n${more}\r\n`;

/** The status of the answer, once the server has closed the connection. This end never does. */
function statusOnClosing(request) {
  return new Promise((resolve) => {
    const socket = connect(new URL(site.url).port, '127.0.0.1');
    let answer = '';
    socket.on('data', (data) => {
      answer += data;
    });
    socket.on('error', () => {}).on('close', () => resolve(answer.split(' ')[1]));
    socket.write(request);
  });
}

describe.concurrent('a socket', () => {
  test('that is not granted is closed', async () => {
    const requests = [
      [upgrade('GET /api/games/%ff/socket'), '400'],
      [upgrade('GET /%ff'), '400'],
      [upgrade('GET /api/games/nothing/socket'), '404'],
      [upgrade(`GET /api/games/${'a'.repeat(500)}/socket`), expect.stringMatching(/^4/)],
      [upgrade('GET /api/lobby/socket', ''), '400'],
      [upgrade('GET /api/lobby/socket', `${KEY}Origin: null\r\n`), '403'],
      [upgrade('HEAD /api/lobby/socket'), '404'],
      [upgrade('GET /'), '404'],
      [upgrade('POST /api/login', 'Content-Type: application/json\r\nContent-Length: 50\r\n'), '404'],
      [`GET /api/games HTTP/1.1\r\nHost: senk\r\n\r\n${upgrade('GET /api/lobby/socket')}`, '200'],
    ];
    const granted = await site.visitor().connect('/api/lobby/socket');
    expect(await Promise.all(requests.map(([request]) => statusOnClosing(request)))).toEqual(
      requests.map(([, status]) => status),
    );
    granted.send({ type: 'ping' });
    await granted.next('pong');
  });

  test('of a player takes the place of an idle one behind the same address', async () => {
    const neighbour = site.visitor({ 'x-forwarded-for': '192.0.2.1' });
    const player = await site.visitor(neighbour.headers).enter('/api/guest', {});
    const challenge = await (await site.guest()).ok('/api/challenges', { rated: false, clock: null });
    const { gameId } = await player.ok(`/api/challenges/${challenge.id}/accept`, {});
    const oldest = await neighbour.join(gameId);
    await Promise.all(
      Array.from({ length: LIMITS.socketsPerAddress - 1 }, () => neighbour.connect('/api/lobby/socket')),
    );
    await expect(neighbour.connect('/api/lobby/socket')).rejects.toThrow('429');
    expect([(await player.join(gameId)).game.id, await oldest.closed]).toEqual([gameId, 1006]);
  });
});
