// Senk against itself, from random openings.

import { createEngine, type Engine } from '../src/engine/engine.ts';
import { type Point, STANDARD_SIZE as SIZE } from '../src/rules/board.ts';
import { positionAfter } from '../src/rules/position.ts';
import { scatterOpening } from '../tools/games/random-opening.ts';
import { type Random, seededRandom } from '../tools/random.ts';
import { makeRecords, NONE, type Ply, type SelfPlayGame } from './games.ts';

/** An opening is drawn again, so many times at most, while a short search finds it more lopsided than this. */
const OPENING_TRIES = 12;
const OPENING_NODES = 120;
const LOPSIDED = 260;

/** The share of moves that the policy picks with a whim, so that the network also sees what follows a poor move. */
const EXPLORING = 0.08;
const WHIM = 300;

/** A game this long is called a draw: its positions are much alike, and dear. */
const LONGEST = 130;
/** Wins this near are seen without the network, so the game ends there. */
const SETTLED = 5;

function drawOpening(engine: Engine, random: Random, seed: bigint): Point[] {
  for (let tries = 1; ; tries++) {
    const moves = scatterOpening(random, random() < 0.4, 1, 10);
    const limits = { seed, maxNodes: OPENING_NODES, tableMegabytes: 1, remember: true };
    const { score, decidedIn } = engine.search(positionAfter(moves, SIZE), limits);
    if (decidedIn === null && (Math.abs(score) <= LOPSIDED || tries >= OPENING_TRIES)) return moves;
  }
}

function playGame(engine: Engine, random: Random, maxNodes: number): SelfPlayGame {
  const seed = BigInt(Math.floor(random() * 2 ** 32));
  const moves = drawOpening(engine, random, seed);
  const plies: Ply[] = moves.map((move) => ({ move, best: NONE, score: NONE }));
  while (moves.length < LONGEST) {
    const position = positionAfter(moves, SIZE);
    const { point, score, decidedIn, depth } = engine.search(position, {
      seed,
      maxNodes,
      tableMegabytes: 1,
      remember: true,
    });
    const isForced = depth === 0 && decidedIn === null;
    const explores = !isForced && decidedIn === null && random() < EXPLORING;
    const move = explores ? engine.guess(position, { seed, whim: WHIM }).point : point;
    moves.push(move);
    plies.push({ move, best: point, score: isForced ? NONE : score });
    if (decidedIn !== null && Math.abs(decidedIn) <= SETTLED) {
      return { plies, result: Math.sign(position.turn === 'x' ? decidedIn : -decidedIn) };
    }
  }
  return { plies, result: 0 };
}

export interface Batch {
  readonly network: Uint8Array;
  readonly engine: Uint8Array<ArrayBuffer>;
  readonly seed: number;
  readonly positions: number;
  readonly nodes: number;
}

/** Whole games, until they hold so many searched positions. The same batch gives the same bytes. */
export async function playBatch({ engine: code, seed, positions, nodes, network }: Batch): Promise<Uint8Array> {
  const engine = await createEngine(await WebAssembly.compile(code), network);
  const random = seededRandom(seed);
  const records: SelfPlayGame[] = [];
  for (let searched = 0; searched < positions; ) {
    const record = playGame(engine, random, nodes);
    records.push(record);
    searched += record.plies.filter(({ score }) => score !== NONE).length;
  }
  return makeRecords(records);
}
