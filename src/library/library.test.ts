import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makePoint } from '../notation/pos.ts';
import { playOut } from '../rules/game.ts';
import { analyse, bestMove, prove } from './engine.ts';
import { NotationError, readRecord, readRecords, writeRecord } from './notation.ts';
import { choose, legalChoices, legalMoves, newGame, play } from './rules.ts';

const played = (pos, options) => play(newGame(options), ...pos.match(/[a-z]\d+/g));

/** Small boards, so that most of these games end. */
const games = fc
  .tuple(
    fc.record({
      size: fc.integer({ min: 5, max: 7 }),
      rule: fc.constantFrom('freestyle', 'exact'),
      opening: fc.constantFrom('free', 'swap2'),
    }),
    fc.array(fc.nat(), { minLength: 8, maxLength: 52, size: 'max' }),
  )
  .map(([options, picks]) =>
    picks.reduce((game, pick) => {
      const [choices, moves] = [legalChoices(game), legalMoves(game)];
      if (choices.length > 0) return choose(game, choices[pick % choices.length]);
      return moves.length > 0 ? play(game, moves[pick % moves.length]) : game;
    }, newGame(options)),
  );

describe('senk/rules', () => {
  test('ends a game just where the server does', () => {
    fc.assert(
      fc.property(games, ({ size, rule, moves, outcome }) => {
        const points = [...Array(size * size).keys()];
        const { game } = playOut(
          moves.map((name) => points.find((point) => makePoint(point, size) === name)),
          size,
          rule,
        );
        expect(outcome?.winner).toBe(game.outcome?.winner);
      }),
    );
  });

  test.each([
    ['h8', 'H8', 'occupied'],
    ['h8', 'p1', 'off-board'],
    ['h8', 'h8.5', 'off-board'],
    ['h8', 112, 'off-board'],
    ['h8a1i8a2j8a3k8a4l8', 'b1', 'game-over'],
  ])('after %s, %s is refused as %s', (pos, move, code) => {
    expect(() => play(played(pos), move)).toThrow(expect.objectContaining({ name: 'IllegalMoveError', code }));
  });

  test('names an option that is wrong, and a choice that is due or not', () => {
    expect(() => newGame({ size: 21 })).toThrow('size must be a whole number from 5 to 20, not 21');
    expect(() => newGame(19)).toThrow('expected an object of options, not 19');
    expect(() => newGame({ rule: 'renju' })).toThrow('rule must be one of freestyle, exact');
    expect(() => newGame({ setup: { z9: 'x' } })).toThrow('"z9" is not a point');
    expect(() => played('a1b2c3d4', { opening: 'swap2' })).toThrow('before a side has been chosen');
    expect(() => choose(played('a1b2c3'), 'x')).toThrow('cannot be chosen now');
  });
});

describe('senk/notation', () => {
  test('reads back any game from SGF, by way of JSON', () => {
    fc.assert(
      fc.property(games, (game) => {
        expect(readRecord(writeRecord(JSON.parse(JSON.stringify(game)), 'sgf'))).toEqual({ game, names: {} });
      }),
    );
  });

  test('keeps a set-up, and tells of what it leaves out', () => {
    const game = play(newGame({ setup: { a1: 'o', b2: 'o', h8: 'x' }, turn: 'o' }), 'c3');
    expect(readRecord(writeRecord(game, 'sgf')).game).toEqual(game);
    expect(() => writeRecord(game, 'pos')).toThrow(NotationError);
    expect(readRecord('(;GM[4]SZ[15];B[hh](;W[aa])(;W[bb]))').warnings).toEqual([
      expect.stringContaining('variations'),
    ]);
    const latin = Buffer.from('(;GM[4]SZ[15]PB[Zoé];B[hh])', 'latin1');
    expect(readRecord(latin, { encoding: 'windows-1252' }).names).toEqual({ x: 'Zoé' });
    expect(() => readRecord(latin, { encoding: 'klingon' })).toThrow('not an encoding');
    expect([...readRecords('')]).toEqual([]);
    const large = Buffer.from(`(;GM[4]SZ[15]C[${'a'.repeat(2 ** 20)}];B[hh])\n`.repeat(6));
    expect([...readRecords(large)].map((record) => record.game.moves)).toEqual(Array(6).fill(['h8']));
  });
});

describe('senk/engine', () => {
  const open = played('h8i9');

  test('plays by the rule, and the same for the same nodes and seed', async () => {
    const sixOrBlock = (rule) => bestMove(played('c8a1d8a2e8a3g8o15h8a4', { rule }), { nodes: 1000 });
    expect([await sixOrBlock('freestyle'), await sixOrBlock('exact')]).toEqual(['f8', 'a5']);
    const moves = await Promise.all([1, 2, 3, 4, 5, 6, 1].map((seed) => bestMove(open, { level: 1, seed })));
    expect([moves.at(-1), new Set(moves).size > 1]).toEqual([moves[0], true]);
    expect(await prove(open, { nodes: 2000 })).toBeNull();
  });

  test('an abort ends a call that runs, waits or has yet to begin, and no other', async () => {
    const [running, waiting] = [new AbortController(), new AbortController()];
    const calls = [
      analyse(open, { ms: Infinity, signal: running.signal, onProgress: () => running.abort(new Error('enough')) }),
      bestMove(open, { ms: Infinity, signal: waiting.signal }),
      prove(open, { signal: AbortSignal.abort() }),
      bestMove(played('h8a1i8a2j8a3k8g8'), { nodes: 100 }),
    ];
    waiting.abort();
    const ends = await Promise.all(
      calls.map((call) => call.catch(({ name, message }) => (name === 'Error' ? message : name))),
    );
    expect(ends).toEqual(['enough', 'AbortError', 'AbortError', 'l8']);
  });

  test('refuses a game that is over, and limits that are wrong', async () => {
    await expect(bestMove(played('h8a1i8a2j8a3k8a4l8'))).rejects.toThrow('the game is over');
    await expect(bestMove(open, { level: 18 })).rejects.toThrow('level must be a whole number from 1 to 17');
    await expect(prove(open, { ms: Number.NaN })).rejects.toThrow('ms must be 0 or more');
    await expect(analyse('h8i9')).rejects.toThrow('expected a game or a position');
  });
});
