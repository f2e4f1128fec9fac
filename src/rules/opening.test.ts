import fc from 'fast-check';
import { expect, test } from 'vitest';
import { opponent } from './board.ts';
import { act, newGame, timeLeft } from './game.ts';
import { movesOf } from './games.fixture.ts';
import {
  areChoicesLegal,
  CHOICES,
  choicesOffered,
  openerSide,
  placerOf,
  sideToAct,
  stageOf,
  startingSide,
} from './opening.ts';
import { TOURNAMENT_RULES } from './ruleset.ts';

const actionOf = (side, word) =>
  CHOICES.includes(word) ? { type: 'choose', side, choice: word } : { type: 'move', side, point: movesOf(word)[0] };

/** Each step is taken a second after the last, by whoever must act. */
const after = (script, control = null) =>
  script
    .split(' ')
    .filter(Boolean)
    .reduce(
      (game, word, step) => act(game, actionOf(sideToAct(game), word), step * 1000).game,
      newGame(control, 15, TOURNAMENT_RULES),
    );

const actor = (game) => (startingSide(sideToAct(game), game) === 'x' ? 'opener' : 'other');

test.each([
  ['', 'three-marks', 'opener', 'x'],
  ['a1 b2', 'three-marks', 'opener', 'x'],
  ['a1 b2 c3', 'first-choice', 'other', 'x'],
  ['a1 b2 c3 o', 'play', 'other', 'x'],
  ['a1 b2 c3 x', 'play', 'opener', 'o'],
  ['a1 b2 c3 x d4', 'play', 'other', 'o'],
  ['a1 b2 c3 two-more', 'two-marks', 'other', 'x'],
  ['a1 b2 c3 two-more d4', 'two-marks', 'other', 'x'],
  ['a1 b2 c3 two-more d4 e5', 'last-choice', 'opener', 'x'],
  ['a1 b2 c3 two-more d4 e5 x', 'play', 'other', 'x'],
  ['a1 b2 c3 two-more d4 e5 o', 'play', 'opener', 'o'],
  ['a1 b2 c3 two-more d4 e5 o f6', 'play', 'other', 'o'],
])('after "%s" the stage is %s, the %s acts, and the opener has %s', (script, ...expected) => {
  const game = after(script);
  expect([stageOf(game), actor(game), openerSide(game)]).toEqual(expected);
});

test.each([
  ['a1', 'o', 'b2', 'out-of-turn'],
  ['a1', 'x', 'x', 'no-such-choice'],
  ['a1 b2 c3', 'x', 'o', 'out-of-turn'],
  ['a1 b2 c3', 'o', 'd4', 'choice-due'],
  ['a1 b2 c3 two-more d4 e5', 'x', 'two-more', 'no-such-choice'],
  ['a1 b2 c3 o', 'o', 'x', 'no-such-choice'],
])('after "%s", %s may not play %s: %s', (script, side, word, refusal) =>
  expect(act(after(script), actionOf(side, word), 0).refusal).toBe(refusal),
);

test('the clock charges whoever must act, follows its player to the other side, and adds once a turn', () => {
  const times = (script) => {
    const game = after(script, { initialMs: 60_000, incrementMs: 10_000 });
    const now = (script.split(' ').length - 1) * 1000 + 500;
    return [openerSide(game), opponent(openerSide(game))].map((side) => timeLeft(game, side, now));
  };
  expect(times('a1 b2')).toEqual([58_500, 60_000]);
  expect(times('a1 b2 c3')).toEqual([68_000, 59_500]);
  expect(times('a1 b2 c3 x')).toEqual([67_500, 69_000]);
  expect(times('a1 b2 c3 o')).toEqual([68_000, 58_500]);
  expect(times('a1 b2 c3 two-more d4 e5')).toEqual([67_500, 67_000]);
});

test('an offer of a draw follows its player, and the other player’s choice refuses it', () => {
  const offered = (side) => act(after('a1 b2 c3'), { type: 'draw', side, action: 'offer' }, 0).game;
  expect(['o', 'x'].map((side) => act(offered(side), actionOf('o', 'x'), 0).game.drawOffer)).toEqual(['x', null]);
});

test('whatever is played, each mark is remembered as its placer’s, the choices fit, and an undo gives an earlier game', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { minLength: 1, maxLength: 12 }), fc.constantFrom('x', 'o'), (picks, undoer) => {
      const games = [newGame(null, 15, TOURNAMENT_RULES)];
      const placers = [];
      for (const pick of picks) {
        const game = games.at(-1);
        const offered = choicesOffered(game);
        const side = sideToAct(game);
        if (offered.length === 0) placers.push(startingSide(side, game));
        const action =
          offered.length > 0
            ? { type: 'choose', side, choice: offered[pick % offered.length] }
            : { type: 'move', side, point: 17 * games.length + pick };
        games.push(act(game, action, 0).game);
      }
      const last = games.pop();
      expect(areChoicesLegal(last)).toBe(true);
      expect(last.moves.map((_, ply) => startingSide(placerOf(last, ply), last))).toEqual(placers);
      const own = games.findLast((game) => startingSide(sideToAct(game), game) === startingSide(undoer, last));
      expect(act(last, { type: 'undo', side: undoer }, 0).game).toEqual(own);
    }),
  );
});

test.each([
  [4, []],
  [2, ['x']],
  [5, ['x', 'o']],
  [6, ['two-more']],
  [4, ['two-more', 'x']],
  [5, ['two-more', 'two-more']],
])('%i moves cannot go with the choices %j', (count, choices) =>
  expect(areChoicesLegal({ opening: 'swap2', moves: Array(count).fill(0), choices })).toBe(false),
);
