// A multi-PV analysis: the best moves, each with its line.

import type { Point } from '../rules/board.ts';
import { winningMarks } from '../rules/outcome.ts';
import { isOver, type Position, playOn } from '../rules/position.ts';
import type { Engine, SearchResult } from './engine.ts';
import { type Budget, lineOfWin, movesIn, proveWin } from './solver.ts';

export interface Candidate extends Pick<SearchResult, 'point' | 'score' | 'depth'> {
  /** It begins with `point`. */
  readonly line: readonly Point[];
  /** Only where the solver has proved it: the winner's moves to five. Negative if the move loses. */
  readonly provedIn?: number;
}

export interface Advice {
  /** Best first. Fewer than were asked for where the rest lose at once, or where a long list was stopped. */
  readonly candidates: readonly Candidate[];
  /** Searched so far. */
  readonly nodes: number;
}

export interface AdviceOptions {
  readonly count: number;
  /** Otherwise it ends after a few seconds, to spare the battery. It ends anyway once every move is proved. */
  readonly isEndless?: boolean;
  readonly shouldStop?: () => boolean;
  readonly tableMegabytes?: number;
}

export const MAX_CANDIDATES = 5;
/** The node limit for each candidate in each round. */
const NODES_BY_ROUND = [3000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 2_000_000];
const ENDLESS_GROWTH = 1.5;

function* budgets(isEndless: boolean): Generator<number> {
  yield* NODES_BY_ROUND;
  for (let nodes = Math.max(...NODES_BY_ROUND); isEndless; yield nodes) nodes = Math.floor(nodes * ENDLESS_GROWTH);
}

/** The candidate with its proof, if the forced result that the search saw can be proved. */
function proved(engine: Engine, position: Position, candidate: Candidate, budget: Budget): Candidate | undefined {
  const { point, score } = candidate;
  const after = playOn(position, [point]);
  if (winningMarks(after, point).length > 0) return { ...candidate, line: [point], provedIn: 1 };
  const attacker = score > 0 ? 'opponent' : 'mover';
  const win = isOver(after) ? undefined : proveWin(engine, after, attacker, budget);
  const line = win && lineOfWin(engine, after, attacker, win, budget.shouldStop);
  if (!line) return undefined;
  // Each step of the line is proved afresh, and may take a longer way than the first proof did.
  const plies = Math.max(win.plies, line.length);
  return { ...candidate, line: [point, ...line], provedIn: score > 0 ? movesIn(plies + 1) : -movesIn(plies) };
}

/** A proved win comes first, and a short one before a long one. */
const rankOf = ({ score, provedIn }: Candidate): number => (provedIn ? Math.sign(provedIn) * 1e5 - provedIn : score);

/** Yields the best moves after each round of longer searches. A round that is stopped counts only if it is the first. */
export function* advise(engine: Engine, position: Position, options: AdviceOptions): Generator<Advice> {
  const { count, isEndless = false, shouldStop = () => false, ...table } = options;
  // Even a search that is stopped takes a moment, so only a short list is always finished.
  const isCutShort = (done: number) => done >= MAX_CANDIDATES && shouldStop();
  const proofs = new Map<Point, Candidate>();
  let nodes = 0;
  let keepTable = false;
  for (const maxNodes of budgets(isEndless)) {
    const isFirstRound = !keepTable;
    const found: Candidate[] = [];
    const decided: Candidate[] = [];
    while (found.length < count && !isCutShort(found.length)) {
      const excluded = found.map(({ point }) => point);
      const result = engine.analyse(position, excluded, { ...table, seed: 0n, maxNodes, keepTable, shouldStop });
      keepTable = true;
      if (!result) break;
      const { point, score, depth } = result;
      const candidate = { point, score, depth, line: engine.lineFrom(position, point) };
      found.push(candidate);
      if (result.decidedIn !== null && !proofs.has(point)) decided.push(candidate);
      nodes += result.nodes;
    }
    if (shouldStop() && !isFirstRound) return;
    for (const [done, candidate] of decided.entries()) {
      if (isCutShort(done)) break;
      const proof = proved(engine, position, candidate, { maxNodes, shouldStop });
      if (proof) proofs.set(candidate.point, proof);
    }
    const candidates = found.map((candidate) => proofs.get(candidate.point) ?? candidate);
    yield { candidates: candidates.sort((a, b) => rankOf(b) - rankOf(a)), nodes };
    // With few points left, a search reaches the end of the game long before its limit.
    const isExhausted = maxNodes > 100 * nodes;
    if (isExhausted || candidates.every(({ provedIn }) => provedIn)) return;
  }
}
