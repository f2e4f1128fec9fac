import { describe, expect, test } from 'vitest';
import { openSite } from '../testing/site.fixture.ts';
import { sitDown, startGame, X_WINS } from '../testing/visitor.fixture.ts';

const site = await openSite({}, { second: {} });
const hasty = await openSite({ SENK_FIRST_MOVE_SECONDS: '3', SENK_STALL_SECONDS: '3' });
const casual = async (terms, at = site) => startGame(await at.guest(), await at.guest(), terms);
const draw = (action) => ({ type: 'draw', action });
const REMATCH = { type: 'rematch', action: 'offer' };

describe.concurrent('a game', () => {
  test('is played to five, and a spectator and the route see the same', async () => {
    const game = await casual({ clock: { initialMs: 180_000, incrementMs: 2000 } });
    const watcher = await site.visitor().join(game.id);
    expect((await game.play('h8a1')).clock.o).toBe(180_000);
    expect((await site.visitor().ok('/api/games')).games).toContainEqual(
      expect.objectContaining({ id: game.id, plies: 2 }),
    );
    const last = await game.play(X_WINS.slice(4));
    expect(last).toMatchObject({
      type: 'game',
      id: game.id,
      rated: false,
      drawOffer: null,
      result: { winner: 'x', reason: 'five' },
    });
    expect(last.moves.join('')).toBe(X_WINS);
    expect(last.players.x).toEqual({ id: game.playerX.id, name: game.playerX.name });
    expect([await watcher.ended(), await site.visitor().ok(`/api/games/${game.id}`)]).toEqual([last, last]);
  });

  test('refuses what is malformed, oversized, out of turn or unauthorised, and nothing changes', async () => {
    const { id, x, o, play } = await casual();
    const before = await play('h8i9');
    const move = (point, ply = 2) => ({ type: 'move', ply, point });
    for (const [socket, message, code] of [
      ...[
        '{',
        'null',
        '[]',
        { type: 'dance' },
        move(7),
        move('a1a2'),
        move('a1', 1.5),
        { type: 'say', phrase: 'free text' },
      ].map((bad) => [x, bad, 'malformed']),
      [x, { ...move('a1'), padding: 'x'.repeat(2000) }, 'too-large'],
      [o, move('a1'), 'out-of-turn'],
      [x, move('a1', 0), 'wrong-ply'],
      [x, move('i9'), 'occupied'],
      [x, move('p1'), 'off-board'],
      [x, draw('accept'), 'no-offer'],
      [x, REMATCH, 'game-not-over'],
      [await site.visitor().join(id), move('a1'), 'not-a-player'],
      [await (await site.guest()).join(id), { type: 'resign' }, 'not-a-player'],
    ]) {
      expect(await socket.refusal(message), JSON.stringify(message)).toBe(code);
    }
    expect((await site.visitor().ok(`/api/games/${id}`)).version).toBe(before.version);
    expect((await play('a1')).moves).toHaveLength(3);
  });

  test('a flood or a huge frame closes that socket alone', async () => {
    const { id, play } = await casual();
    const [flood, huge] = [await site.visitor().join(id), await site.visitor().join(id)];
    for (let count = 0; count < 1000; count++) flood.send({ type: 'ping' });
    huge.send('x'.repeat(100_000));
    expect([(await flood.next('error')).code, await flood.closed, await huge.closed]).toEqual(['too-fast', 1008, 1009]);
    expect((await play(X_WINS)).result.winner).toBe('x');
  });

  test('a move sent twice, from two tabs, is played once', async () => {
    const { id, x, playerX, play } = await casual();
    const tab = await playerX.join(id);
    for (const socket of [x, tab, x]) socket.send({ type: 'move', ply: 0, point: 'h8' });
    await x.state(({ moves }) => moves.length === 1);
    expect((await play('i9')).moves).toEqual(['h8', 'i9']);
    expect([...x.inbox, ...tab.inbox].filter(({ type }) => type === 'error')).toEqual([]);
  });

  test('draw offers: not one’s own, not again too soon, and accepted', async () => {
    const { x, o, play } = await casual();
    await play('h8i9');
    x.send(draw('offer'));
    await o.state(({ drawOffer }) => drawOffer === 'x');
    expect(await x.refusal(draw('accept'))).toBe('no-offer');
    o.send(draw('decline'));
    await x.state(({ offerFrom }) => offerFrom?.x === 12);
    expect(await x.refusal(draw('offer'))).toBe('offer-too-soon');
    o.send(draw('offer'));
    await x.state(({ drawOffer }) => drawOffer === 'o');
    x.send(draw('accept'));
    expect((await o.ended()).result).toEqual({ winner: null, reason: 'agreed' });
  });

  test('in play is on one page of the live games, though the game that ends a page ends meanwhile', async () => {
    const own = await openSite({ SENK_FIRST_MOVE_SECONDS: '600' });
    const start = () => casual({}, own);
    const games = await Promise.all(Array.from({ length: 23 }, start));
    await Promise.all(games.map(({ play }) => play('h8')));
    // Newer, and not yet worth watching.
    await Promise.all([start(), start()]);
    const first = await own.visitor().ok('/api/games');
    const { x } = games.find(({ id }) => id === first.next);
    x.send({ type: 'resign' });
    await x.ended();
    const second = await own.visitor().ok(`/api/games?before=${first.next}`);
    const idsOf = (list) => list.map(({ id }) => id).sort();
    expect([first.games.length, idsOf([...first.games, ...second.games]), second.next]).toEqual([
      20,
      idsOf(games),
      null,
    ]);
  });

  test('phrases reach the opponent, a few at a time', async () => {
    const { x, o } = await casual();
    for (let count = 0; count < 3; count++) x.send({ type: 'say', phrase: 'luck' });
    expect(await o.next('said')).toEqual({ type: 'said', side: 'x', phrase: 'luck' });
    expect(await x.refusal({ type: 'say', phrase: 'luck' })).toBe('too-fast');
  });

  test('ends by itself when a clock runs out, with nobody connected', async () => {
    const { id, x, o, play } = await casual({ clock: { initialMs: 2000, incrementMs: 0 } });
    await play('h8i9');
    await Promise.all([x.close(), o.close()]);
    const ended = await (await site.visitor().join(id)).ended();
    expect(ended).toMatchObject({ clock: { x: 0, o: 2000 }, result: { winner: 'o', reason: 'time' } });
  });

  test('is lost by stalling, and aborted with no first move', async () => {
    const [unstarted, stalled] = [await casual({}, hasty), await casual({}, hasty)];
    await stalled.play('h8i9');
    expect((await stalled.o.ended()).result).toEqual({ winner: 'o', reason: 'idle' });
    expect((await unstarted.o.ended()).result).toEqual({ winner: null, reason: 'aborted' });
  });

  test('closing one of two tabs is not leaving; closing both is, and loses', async () => {
    const { id, x, o, playerX, play } = await casual();
    const tab = await playerX.join(id);
    const { version } = await play('h8i9');
    await x.close();
    expect((await playerX.ok(`/api/games/${id}`)).version).toBe(version);
    await tab.close();
    expect((await o.state((game) => game.version > version)).countdowns[0]).toMatchObject({ kind: 'away', side: 'x' });
    expect((await o.ended()).result).toEqual({ winner: 'o', reason: 'left' });
  });

  test('a silent connection is found by the heartbeat, and coming back ends the countdown', async () => {
    const { id, x, o, playerX, play } = await casual();
    await play('h8i9');
    x.ws.pause();
    await o.state(({ countdowns }) => countdowns[0].kind === 'away');
    expect((await playerX.join(id)).game).toMatchObject({ result: null, countdowns: [{ kind: 'idle' }] });
  });

  test('a client that talks but does not read is dropped, and the game goes on', async () => {
    const { id, play } = await casual();
    await play('h8i9');
    const deaf = await site.visitor().join(id, { autoPong: false });
    const talking = setInterval(() => deaf.send({ type: 'ping' }), 500);
    expect(await deaf.closed.finally(() => clearInterval(talking))).toBe(1006);
    expect((await play('a1')).moves).toHaveLength(3);
  });

  test('both asking for a rematch at once makes one game, with sides swapped', async () => {
    const { x, o, playerX, playerO, play } = await casual();
    await play(X_WINS);
    for (const socket of [x, o, x, o]) socket.send(REMATCH);
    const { gameId } = (await x.state(({ rematch }) => rematch?.state === 'started')).rematch;
    expect((await sitDown(gameId, playerX, playerO)).playerX).toBe(playerO);
    expect((await playerX.ok('/api/me')).playing).toEqual([gameId]);
  });

  test('a rematch puts nobody into a second game', async () => {
    const { x, o, playerX, play } = await casual();
    await play(X_WINS);
    x.send(REMATCH);
    await o.state(({ rematch }) => rematch?.state === 'offered');
    await startGame(playerX, await site.guest());
    expect(await o.refusal(REMATCH)).toBe('already-playing');
  });

  test('when one leaves first there is a notice, and no rematch', async () => {
    const { x, o, playerO, play } = await casual();
    await play(X_WINS);
    x.send(REMATCH);
    await o.state(({ rematch }) => rematch?.state === 'offered');
    await x.close();
    await o.state(({ rematch }) => rematch.state === 'left');
    expect(await o.refusal(REMATCH)).toBe('opponent-left');
    expect((await playerO.ok('/api/me')).playing).toEqual([]);
  });

  test('that does not exist is 404, by either way in', async () => {
    expect(await site.visitor().refusal('/api/games/nothing')).toBe('404 not-found');
    await expect(site.visitor().join('nothing')).rejects.toThrow('404');
  });
});
