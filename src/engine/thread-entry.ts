// The worker thread that `thread.ts` starts.

import { createRequire } from 'node:module';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { type Point, STANDARD_SIZE } from '../rules/board.ts';
import { positionAfter } from '../rules/position.ts';
import { advise } from './analysis.ts';
import { createEngine, type Engine, type SearchResult } from './engine.ts';
import { compileInstalled } from './installed.ts';
import { createParallelEngine } from './parallel.ts';
import { chooseSide, LEVEL_CHOICE, openSwap2 } from './swap2.ts';
import type { SearchRequest, ThreadMessage } from './thread.ts';
import { createTimeManager } from './time-manager.ts';

const deadline = workerData as BigInt64Array;
const shouldStop = () => process.hrtime.bigint() >= Atomics.load(deadline, 0);
const post = (message: ThreadMessage) => parentPort?.postMessage(message);
const module = await compileInstalled();
const alone = await createEngine(module);

// A short search has the runtime compile and optimise the hot code before any clock runs.
alone.search(positionAfter([112, 98], STANDARD_SIZE), { seed: 0n, maxNodes: 20_000, tableMegabytes: 1 });
alone.search(positionAfter([112, 98], STANDARD_SIZE, 'exact'), { seed: 0n, maxNodes: 2000, tableMegabytes: 1 });

let parallel: { readonly key: string; readonly engine: Engine; readonly helpers: readonly Worker[] } | undefined;

/** It does not wait for helpers to start. Each joins in when it is ready, and one that fails is done without. */
async function engineFor({ threads, tableMegabytes, level }: SearchRequest): Promise<Engine> {
  if (threads === 1 || level) return alone;
  const key = `${threads} ${tableMegabytes}`;
  if (parallel?.key === key) return parallel.engine;
  for (const helper of parallel?.helpers ?? []) void helper.terminate();
  const entry = createRequire(import.meta.url).resolve('#dist/cli/helper-thread.js');
  const helpers: Worker[] = [];
  const engine = await createParallelEngine(module, { threads, tableMegabytes }, async (setup) => {
    const helper = new Worker(entry, { workerData: setup }).on('error', () => {});
    helpers.push(helper);
    return (job) => helper.postMessage(job);
  });
  parallel = { key, engine, helpers };
  return engine;
}

function bestMoves(
  engine: Engine,
  { position, tableMegabytes, maxNodes = Infinity, maxDepth = Infinity }: SearchRequest,
  count: number,
): Point[] {
  let points: Point[] = [];
  for (const report of advise(engine, position, { count, isEndless: true, shouldStop, tableMegabytes })) {
    post({ report });
    points = report.candidates.slice(0, 1).map(({ point }) => point);
    if (report.nodes >= maxNodes || report.candidates.every(({ depth }) => depth >= maxDepth)) break;
  }
  return points;
}

function answer(engine: Engine, request: SearchRequest): Point[] {
  const { question, position, seed, level, tableMegabytes, maxNodes = Infinity, maxDepth = 99, optimumMs } = request;
  if (question.type === 'best-moves') return bestMoves(engine, request, question.count);
  if (question.type === 'open') return openSwap2(engine, position, { seed, shouldStop });
  if (level) {
    const limits = { ...LEVEL_CHOICE, shouldStop };
    const swaps = question.type === 'move-or-swap' && chooseSide(engine, position, limits).side !== position.turn;
    return swaps ? [] : [engine.play(position, level, { seed, shouldStop }).point];
  }

  const report = ({ point, score, depth, nodes }: SearchResult) =>
    post({ report: { candidates: [{ point, score, depth, line: engine.lineFrom(position, point) }], nodes } });
  const hasTime = optimumMs === undefined ? () => true : createTimeManager(optimumMs, () => performance.now());
  const shouldDeepen = (result: SearchResult) => {
    if (question.type === 'move' && question.isVerbose) report(result);
    return hasTime(result);
  };
  const limits = { seed, shouldStop, shouldDeepen, maxNodes, maxDepth, tableMegabytes, keepTable: true };
  const { side, best } =
    question.type === 'move'
      ? { side: position.turn, best: engine.search(position, limits) }
      : chooseSide(engine, position, limits);
  // A forced move is played with no search.
  if (best.depth > 0) report(best);
  return side === position.turn ? [best.point] : [];
}

parentPort?.on('message', async (request: SearchRequest) =>
  post({ points: answer(await engineFor(request), request) }),
);
parentPort?.postMessage('ready');
