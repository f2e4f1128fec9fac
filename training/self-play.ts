// Senk against itself, from random openings.

import { createEngine, type Engine } from '../src/engine/engine.ts';
import { type Point, STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import type { Rule } from '../src/rules/ruleset.ts';
import { randomOpening } from '../tools/games/random-opening.ts';
import { type Random, seededRandom } from '../tools/random.ts';
import { encodeGames, NONE, type Ply, type SelfPlayGame } from './games.ts';

/** An opening is drawn again, up to this many times, while a short search scores it beyond `MAX_OPENING_SCORE`. */
const OPENING_TRIES = 12;
const OPENING_NODES = 120;
const MAX_OPENING_SCORE = 260;

/** The share of moves that the policy picks with noise, so that the network also sees what follows a poor move. */
const EXPLORATION_RATE = 0.08;
const EXPLORATION_NOISE = 300;

/** The share of games under exactly five. The two rules differ in few positions, so each game teaches both. */
const EXACT_SHARE = 0.25;

/** A game this long is adjudicated a draw: its positions are similar, and costly to search. */
const MAX_PLIES = 130;
/** A game is adjudicated once a win is this near, since the search sees such wins without the network. */
const ADJUDICATION_PLIES = 5;

function drawOpening(engine: Engine, random: Random, seed: bigint, rule: Rule): Point[] {
  for (let tries = 1; ; tries++) {
    const moves = randomOpening(random, random() < 0.4, 1, 10);
    const limits = { seed, maxNodes: OPENING_NODES, tableMegabytes: 1, keepTable: true };
    const { score, decidedIn } = engine.search(positionAfter(moves, SIZE, rule), limits);
    if (decidedIn === null && (Math.abs(score) <= MAX_OPENING_SCORE || tries >= OPENING_TRIES)) return moves;
  }
}

function playGame(engine: Engine, random: Random, maxNodes: number): SelfPlayGame {
  const seed = BigInt(Math.floor(random() * 2 ** 32));
  const rule = random() < EXACT_SHARE ? 'exact' : 'freestyle';
  const moves = drawOpening(engine, random, seed, rule);
  const plies: Ply[] = moves.map((move) => ({ move, best: NONE, score: NONE }));
  while (moves.length < MAX_PLIES) {
    const position = positionAfter(moves, SIZE, rule);
    const { point, score, decidedIn, depth } = engine.search(position, {
      seed,
      maxNodes,
      tableMegabytes: 1,
      keepTable: true,
    });
    const isForced = depth === 0 && decidedIn === null;
    const explores = !isForced && decidedIn === null && random() < EXPLORATION_RATE;
    const move = explores ? engine.predict(position, { seed, policyNoise: EXPLORATION_NOISE }).point : point;
    moves.push(move);
    plies.push({ move, best: point, score: isForced ? NONE : score });
    if (decidedIn !== null && Math.abs(decidedIn) <= ADJUDICATION_PLIES) {
      return { plies, rule, result: Math.sign(position.turn === 'x' ? decidedIn : -decidedIn) };
    }
  }
  return { plies, rule, result: 0 };
}

interface SelfPlayJob {
  readonly network: Uint8Array;
  readonly engine: Uint8Array<ArrayBuffer>;
  readonly seed: number;
  readonly positions: number;
  readonly nodes: number;
}

/** Whole games, until they hold so many searched positions. The same job gives the same bytes. */
export async function playShard({ engine: code, seed, positions, nodes, network }: SelfPlayJob): Promise<Uint8Array> {
  const engine = await createEngine(await WebAssembly.compile(code), network);
  const random = seededRandom(seed);
  const games: SelfPlayGame[] = [];
  for (let searched = 0; searched < positions; ) {
    const game = playGame(engine, random, nodes);
    games.push(game);
    searched += game.plies.filter(({ score }) => score !== NONE).length;
  }
  return encodeGames(games);
}
